"""Mail, Slack's export, and transcripts that are saved as text."""

import json
from email.message import EmailMessage

import pytest

from explainer import Decisions, Settings, explain
from explainer.corpus.convert import convert
from explainer.corpus.load import load
from explainer.runtime.context import RunContext
from tests.corpus.invented_documents import docx, paragraph, read, run
from tests.harness import ROOT, write_files


def decisions(folder):
    claims = explain(folder, Decisions(), Settings(engine="offline")).claims
    return [(claim.fields["date"], claim.sources[0].locator) for claim in claims]


def test_mail_is_decoded_and_dated_and_a_quoted_reply_is_no_decision():
    assert sorted(decisions(ROOT / "tests/samples/documents/email")) == [
        ("2026-01-13", "Mara Quill, 2026-01-13, Re: [VOTE] Reserve fund"),
        ("2026-02-10", "Mara Quill, 2026-02-10, Auditor"),
    ]


def test_each_message_of_a_mailbox_has_its_own_date(tmp_path):
    box = "".join(
        f"From x Mon Jan 1\nFrom: =?utf-8?q?In=C3=A9s?= <i@example.org>\nDate: {day} Mar 2026 23:30 -0800\n"
        f"Subject: Next meeting, 9 May 2026\n\nDecision: we buy {thing}.\n\nFrom now on, ask.\n\n"
        for day, thing in ((4, "a gate"), (6, "six hives"))
    )
    assert decisions(write_files(tmp_path, {"list.mbox": box})) == [
        (f"2026-03-0{day}", f"Inés, 2026-03-0{day}, Next meeting, 9 May 2026") for day in (4, 6)
    ]


def test_the_html_part_is_read_and_attachments_are_named():
    message = EmailMessage()
    message["Subject"] = "Gate"
    message.set_content("Open this in a mail program.")
    message.add_alternative("<p>Pay <s>10</s> 20.<blockquote><p>Pay 5?</blockquote>", "html")
    message.add_attachment(b"private", "application", "pdf", filename="quote.pdf")
    assert read(".eml", bytes(message)) == [
        *("# Undated message", "Subject: Gate", "Attachments: quote.pdf", "Pay 20."),
        *("```quoted", "> Pay 5?", "```"),
    ]
    remark = "a message has no date; attachments are named but not read"
    assert convert(".eml", bytes(message)).remark == remark


@pytest.mark.parametrize(
    "earlier",
    [
        "-----Original Message-----\nWe agreed.",
        "From: Tobin\nSent: 5 January 2026\n\nWe agreed.",
        "Från: Tobin <t@example.org>\nSkickat: 5 januari 2026 10:02\nTill: Ana\nÄmne: Grind\n\nJa.",
        "Den 5 jan. 2026 skrev Tobin <t@example.org>:\n> We agreed.",
        "Am 05.01.2026 um 10:02 schrieb Tobin:\n> We agreed.",
        "On 5 Jan 2026 at 10:02, Tobin <t@example.org>\nwrote:\n\n> We agreed.\n\n> Twice.",
    ],
)
def test_earlier_messages_are_fenced_off(earlier):
    text = convert(".eml", f"To: a\n\nOn reflection, no.\n\n{earlier}".encode()).text
    assert text.endswith(f"On reflection, no.\n\n```quoted\n{earlier}\n```\n")


def test_what_only_looks_quoted_is_the_senders_own():
    body = "From: 1 June\nDate: to be set\n>50 members voted."
    assert read(".eml", f"To: a\n\n{body}".encode())[2:] == body.split("\n")


def test_indented_words_are_the_senders_own():
    body = '<blockquote style="margin:0 0 0 40px;border:none">That we buy it.</blockquote>'
    assert read(".eml", f"Content-Type: text/html\n\n{body}".encode())[1:] == ["That we buy it."]


def test_old_mac_line_ends_lose_no_quoted_printable_text():
    data = b"Content-Transfer-Encoding: quoted-printable\r\rWe will =\rnot sell.\r"
    assert read(".eml", data)[1:] == ["We will not sell."]


def test_a_mailbox_with_old_mac_line_ends_is_split():
    assert read(".mbox", b"From a\rTo: a\r\rOne\r\rFrom b\rTo: b\r\rTwo\r")[3:] == [
        *("# Undated message", "To: b", "Two")
    ]


def said(user, seconds, text, **more):
    return {
        "type": "message",
        "user": user,
        "ts": f"{1772632920 + seconds}.0",
        "text": text,
        **more,
    }


SLACK = {
    "users.json": json.dumps([{"id": "U1", "real_name": "Ines"}, {"id": "U2", "name": "olu"}]),
    "board/2026-03-04.json": json.dumps(
        [
            said("U2", 0, "<@U2> has joined", subtype="channel_join"),
            said("U1", 1, "<@U2> R&amp;D: ~ten~ six hives? See <#C1|bees>"),
            said("U2", 60, "Lunch", files=[{"name": "menu.pdf"}]),
            said("U2", 120, "Decision: we buy six hives.", thread_ts="1772632921.0"),
        ]
    ),
    "data/2026-03-04.json": '[{"type": "sale"}]',
}


def test_slack_export(tmp_path):
    documents = load(write_files(tmp_path, SLACK), RunContext()).documents
    day = documents["board/2026-03-04.json"]
    assert day.text == (
        "# 2026-03-04\n\nChannel: #board\n\nInes: @olu R&D: ~~ten~~ six hives? See #bees\n"
        "- olu: Decision: we buy six hives.\n\nolu: Lunch\n    [attached: menu.pdf]\n"
    )
    assert day.locator(6) == "#board, olu, 14:04 UTC"
    assert not documents["data/2026-03-04.json"].converted


def test_slack_struck_figures_and_what_an_app_adds(tmp_path):
    poll = [{"title": "Poll", "fields": [{"title": "Yes", "value": "4"}]}]
    words = "Pay ~50~ 60 in ~5-~6 days"
    day = json.dumps([said("U1", 0, words, attachments=poll, blocks=[{"type": "section"}])])
    folder = write_files(tmp_path, SLACK | {"board/2026-03-04.json": day})
    document = load(folder, RunContext()).documents["board/2026-03-04.json"]
    assert document.lines[-2:] == ["Ines: Pay ~~50~~ 60 in ~5-~6 days", "    > Poll · Yes: 4"]
    assert document.remark == "what an app laid out in a message is not read"


def test_slack_names_never_come_from_a_file_that_is_left_out(tmp_path):
    folder = write_files(tmp_path, SLACK)
    for corpus in (
        load(folder / "board", RunContext()),
        load(folder, RunContext(), exclude=["users.json"]),
    ):
        day = next(iter(corpus.documents.values()))
        assert "Ines" not in day.text
        assert "known only by id" in day.remark


@pytest.mark.parametrize(
    "text",
    [
        "Ines   0:03\nWe ship.\n\nOlu   1:02\nWhen?\n\nInes   1:05\nFriday.",
        "0:0:3.12 --> 0:0:5.8\nInes\nWe ship.\n0:1:2.0 --> 0:1:3.0\nOlu\nWhen?\n0:1:5.0 --> 0:1:6.0\nInes\nFriday.",
        "[Ines] 00:00:03\nWe ship.\n\n[Olu] 00:01:02\nWhen?\n\n[Ines] 00:01:05\nFriday.",
        "00:00:03 From Ines to Everyone:\n\tWe ship.\n00:01:02 From Olu to Ines(Direct Message):\n\tWhen?\n00:01:05 From Ines : Friday.",
        "00:00:03\n\nInes: We ship.\n\n00:01:02\n\nOlu: When?\nInes: Friday.",
        "00:00:03\tInes:\tWe ship.\n00:01:02\tOlu:\tWhen?\n00:01:05\tInes:\tFriday.",
        "00:00:03 --> 00:00:05\nInes: We ship.\n\n00:01:02 --> 00:01:06\nOlu: When?\nInes: Friday.",
    ],
    ids=["Teams", "older Teams", "Zoom", "Zoom's chat", "Meet", "cloud chat", "Zoom's transcript"],
)
def test_saved_transcripts(tmp_path, text):
    document = load(write_files(tmp_path, {"a.txt": text}), RunContext()).documents["a.txt"]
    assert document.lines == ["Ines: We ship.", "Olu: When?", "Ines: Friday."]
    assert document.locators[:2] == ((1, "00:00:03"), (2, "00:01:02"))


def test_a_dated_chat_keeps_its_date(tmp_path):
    chat = "".join(f"2026-03-04 14:0{n}:00 From Ines to Everyone:\n\tYes\n" for n in range(2))
    document = load(write_files(tmp_path, {"a.txt": chat}), RunContext()).documents["a.txt"]
    assert document.lines == ["2026-03-04", "", "Ines: Yes", "Ines: Yes"]


def test_an_agenda_is_not_a_transcript(tmp_path):
    agenda = "Welcome   9:00\nBy the chair\nBudget   9:30\nA vote\nLunch   12:00\nIn the hall\n"
    assert (
        load(write_files(tmp_path, {"a.txt": agenda}), RunContext()).documents["a.txt"].text
        == agenda
    )


def test_teams_word_transcript():
    def turn(name, time, words):
        return paragraph(
            f"<w:r><w:br/></w:r>{run(f'{name}   ', '<w:b/>')}{run(time)}<w:r><w:br/></w:r>{run(words)}"
        )

    body = (
        paragraph("March 4, 2026, 2:00PM")
        + turn("Ines", "0:03", "We ship.")
        + turn("Olu", "0:09", "Good.")
    )
    assert read(".docx", docx(body + paragraph("Ines stopped transcription"))) == [
        *("March 4, 2026, 2:00PM", "Ines: We ship.", "Olu: Good.", "Ines stopped transcription")
    ]
