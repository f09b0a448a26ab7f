from itertools import zip_longest

import pytest

from explainer.corpus.convert import convert, limits
from explainer.corpus.document import Unreadable
from tests.corpus.invented_documents import at, pdf, read, read_here, rule
from tests.harness import ROOT


def test_pdf_pages_are_locators_and_gaps_are_remarked():
    converted = convert(".pdf", pdf("One\nTwo", "", "Three", "", "", ""))
    assert converted.text == "One\nTwo\n\nThree\n"
    assert converted.locators == [(1, "page 1"), (4, "page 3")]
    assert converted.remark == "pages 2, 4-6 have no text (scanned?)"


def test_pdf_with_only_an_owner_password_is_read():
    assert convert(".pdf", pdf("Open", password=b"")).text == "Open\n"


@pytest.mark.parametrize(
    ("data", "reason"),
    [(pdf("Shut", password=b"pw"), "encrypted"), (pdf(""), "OCR"), (pdf("Cut")[:60], "damaged")],
    ids=["encrypted", "scanned", "damaged"],
)
def test_pdf_refusals_are_silent(data, reason, capfd):
    with pytest.raises(Unreadable, match=reason):
        convert(".pdf", data)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("limit", ["MAX_TEXT_CHARS", "MAX_PDF_PAGES"])
def test_pdf_limits(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(Unreadable, match="split it"):
        read_here("pdf", ".pdf", pdf("One", "Two"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a long-\nterm lease", ["a long-term", "lease"]),
        ("he will re-\nsign today", ["he will re-sign", "today"]),
        ("an exam-\nple, dog-\nproof", ["an example,", "dog-proof"]),
        ("the gar-\nden is a garden", ["the garden", "is a garden"]),
        ("the recom-\nmendation of the co-\nop", ["the recommendation", "of the co-op"]),
        ("for pre-\nand post-war", ["for pre- and", "post-war"]),
        ("pages 3-\n4 and Anglo-\nSaxon", ["pages 3-", "4 and Anglo-Saxon"]),
    ],
)
def test_a_hyphen_at_a_lines_end_stays_unless_it_only_breaks_a_word(text, expected):
    assert read(".pdf", pdf(text)) == expected


def test_running_lines_are_kept_once_and_cut_no_sentence():
    def page(number, *lines):
        body = [at(72, 700 - 300 * row, line) for row, line in enumerate(lines)]
        return [at(72, 760, "DRAFT minutes"), *body, at(72, 40, f"Fernhill, page {number}")]

    data = pdf(
        page(7, "Motion 1 carried.", "The mower will"),
        page(8, "not be sold."),
        page(9, "Motion 3 carried."),
    )
    assert read(".pdf", data) == [
        *("Page header: DRAFT minutes", "Page footer: Fernhill, page 7", "Motion 1 carried."),
        *("The mower will", "not be sold.", "Motion 3 carried."),
    ]


def test_text_near_an_edge_that_only_looks_alike_stays_in_place():
    def page(number, total):
        return [
            at(72, 715, f"Motion {number} was put"),
            at(72, 400, "Talk."),
            at(72, 90, "Carried."),
            at(300, 50, total),
        ]

    assert read(".pdf", pdf(page(1, "354"), page(2, "322"))) == [
        *(
            "Motion 1 was put",
            "Talk.",
            "Carried.",
            "354",
            "Motion 2 was put",
            "Talk.",
            "Carried.",
            "322",
        )
    ]


def test_headings_that_count_up_with_the_pages_are_all_kept():
    pages = (
        [at(72, 760, f"{n} March 2026"), at(72, 715, f"Motion {n}"), at(72, 400, "Talk.")]
        for n in (4, 5, 6)
    )
    assert read(".pdf", pdf(*pages)) == [
        line for n in (4, 5, 6) for line in (f"{n} March 2026", f"Motion {n}", "Talk.")
    ]


def test_a_ruled_table_keeps_wrapped_merged_and_empty_cells_over_two_pages():
    upright = [rule(x, 500, x, 600) for x in (70, 200, 300, 400)]
    level = [rule(70, y, 400, y) for y in (600, 580, 500)]
    header = [at(75, 585, "Item"), at(205, 585, "Cost"), at(305, 585, "Result")]
    first = [
        at(75, 565, "Replace the"),
        at(75, 551, "gate"),
        at(205, 565, "90"),
        at(305, 565, "Approved"),
        at(75, 520, "Mower"),
    ]
    data = pdf(
        [*upright, *level, rule(70, 540, 300, 540), *header, *first],
        [*upright, *level, *header, at(75, 565, "Bees"), at(305, 565, "Lost")],
    )
    assert read(".pdf", data) == [
        *(
            "| Item | Cost | Result |",
            "| --- | --- | --- |",
            "| Replace the gate | 90 | Approved |",
        ),
        *("| Mower |  | Approved |", "| Bees |  | Lost |"),
    ]


def test_the_space_between_a_drawings_boxes_is_not_repeated_as_a_merged_cell():
    def box(left, bottom, right, top):
        sides = [rule(x, bottom, x, top) for x in (left, right)]
        return sides + [rule(left, y, right, y) for y in (bottom, top)]

    stairs = [side for n in range(6) for side in box(70 + 40 * n, 300 + 30 * n, 110 + 40 * n, 330 + 30 * n)]  # fmt: skip
    note = [at(75, 640 - 14 * n, "Keep the way to the kiln clear at all times") for n in range(4)]
    data = pdf([*box(70, 300, 400, 660), *stairs, *note, at(75, 310, "Door"), at(340, 310, "Yard")])
    text = "\n".join(read(".pdf", data))
    assert [text.count(word) for word in ("kiln", "Door", "Yard")] == [4, 1, 1]


def test_a_table_stored_column_by_column_is_read_by_rows():
    columns = {72: ["Item", "Gate", "Mower"], 250: ["Result", "Carried", "Lost"]}
    page = [
        at(x, 600 - 16 * row, cell)
        for x, cells in columns.items()
        for row, cell in enumerate(cells)
    ]
    assert read(".pdf", pdf(page))[2:] == ["| Gate | Carried |", "| Mower | Lost |"]


def placed(columns, rows):
    """Each row is its height on the page and its cells."""
    return [at(x, y, cell) for y, *cells in rows for x, cell in zip(columns, cells, strict=True)]


@pytest.mark.parametrize("is_stored_by_cell", [True, False])
def test_wrapped_cells_in_a_table_without_rules_stay_whole(is_stored_by_cell):
    rows = [(600, "Motion", "Result"), (580, "Buy the", "Not yet"), (566, "far field", "approved")]
    page = placed((72, 250), [*rows, (546, "Sell hay", "Approved")])
    if is_stored_by_cell:
        page[3], page[4] = page[4], page[3]
    assert read(".pdf", pdf(page))[2:] == [
        *("| Buy the far field | Not yet approved |", "| Sell hay | Approved |")
    ]


def test_a_row_with_no_result_does_not_take_that_of_a_wrapped_row_below():
    rows = [(600, "Motion", "Result"), (586, "Sell hay", ""), (572, "Buy the", "")]
    rows += [
        (558, "North", ""),
        (544, "pasture", ""),
        (572, "", "Approved"),
        (530, "Dig a pond", "Lost"),
    ]
    assert read(".pdf", pdf(placed((72, 250), rows)))[2:] == [
        *("| Sell hay |  |", "| Buy the North pasture | Approved |", "| Dig a pond | Lost |")
    ]


def test_a_table_without_rules_keeps_its_columns_on_the_next_page():
    first = placed((72, 200, 300), [(400, "Name", "For", "Against"), (384, "Ana", "X", "")])
    second = placed((72, 200, 300), [(600, "Bo", "", "X"), (584, "Cy", "", "X")])
    assert read(".pdf", pdf(first, second))[2:] == [
        *("| Ana | X |  |", "| Bo |  | X |", "| Cy |  | X |")
    ]


def test_letters_in_a_symbol_font_are_never_read_as_latin():
    data = pdf("20m").replace(b"/Helvetica", b"/OpenSymbol")
    assert read(".pdf", data) == ["20\ufffd"]


def test_lists_and_labels_are_not_tables():
    rows = [("Date:", "4 March"), ("Present:", "Ines"), ("1.", "Gate"), ("2.", "Mower")]
    page = [
        at(x, 600 - 16 * y, cell)
        for y, row in enumerate(rows)
        for x, cell in zip((72, 160), row, strict=True)
    ]
    assert read(".pdf", pdf(page)) == [" ".join(row) for row in rows]


def test_form_values_stand_beside_their_labels_and_comments_are_said():
    fields = [
        "/FT/Tx/T(a)/V(250 euros)/Rect[110 596 200 612]",
        "/FT/Btn/T(b)/V/Yes/AS/Yes/AP<</N<</Yes 3 0 R>>>>/Rect[72 568 84 580]",
    ]
    page = [
        at(72, 600, "Fee:"),
        at(90, 570, "Carried"),
        "200 568 10 10 re S ",
        at(215, 570, "Lost"),
    ]
    data = pdf(page, fields=fields, annotations=["/Subtype/Text/Contents(No)/Rect[0 0 9 9]"])
    converted = convert(".pdf", data)
    assert converted.text == "Fee: 250 euros\n☑ Carried ☐ Lost\n"
    assert converted.remark == "comments, stamps and marks added to it are not read"


def test_what_a_word_processor_printed():
    lines = read(".pdf", (ROOT / "tests/samples/formatting.pdf").read_bytes())
    assert {
        "Fee £250^1. Water 10^3 l, CO2, 1 2/3 cups.",
        "Pay ~~ten not~~ twenty.",
        "☑ Yes ☐ No; result Lost",
        "| 2 | Sell the old mower | Approved |",
        "قررت اللجنة الموافقة على الميزانية، لا اعتراض من الأعضاء في 15 مارس 2026.",
        "הוועדה אישרה (ברוב קולות) את תקציב Open Source של 250 שקלים.",
        "The word שלום עולם means hello.",
    } - set(lines) == set()


def side_by_side(*columns):
    """Stores the lines of the columns row by row."""
    rows = enumerate(zip_longest(*columns, fillvalue=""))
    return placed((72, 320), [(600 - 14 * row, *cells) for row, cells in rows])


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (
            ["The Board resolved that the", "Harbour Master shall write to", "Smith and Sons."],
            ["The proposal to sell the Old", "Customs House to the Town", "Council was lost."],
        ),
        (["The committee agreed to", "replace the gate."], ["The sale was rejected."]),
    ],
)
def test_columns_are_kept_apart_when_lines_start_with_names_or_one_is_short(left, right):
    assert read(".pdf", pdf(side_by_side(left, right))) == left + right


def test_wrapped_sentences_under_labels_are_a_table():
    left = [
        "The motion",
        "Buy the far field",
        "from the council",
        "Sell all the hay",
        "by the spring",
    ]
    right = ["The result", "It was put off", "until next year", "It was carried by", "all who came"]
    assert read(".pdf", pdf(side_by_side(left, right)))[2:] == [
        "| Buy the far field from the council | It was put off until next year |",
        "| Sell all the hay by the spring | It was carried by all who came |",
    ]


def test_text_that_may_be_a_table_or_columns_is_said():
    left = ["Motion 1: the gate.", "Moved by Ana.", "Carried."]
    right = ["Motion 2: the mower.", "Moved by Bo.", "Lost."]
    assert "page 1 has text side by side" in convert(".pdf", pdf(side_by_side(left, right))).remark


def test_a_pages_last_line_is_not_repeated_on_the_next():
    prose = [(600, "It was agreed to", "The sale of it was", "The old fence is")]
    prose += [(586, "buy six hives.", "put off again.", "to be mended.")]
    table = [(600, "Gate", "Ana", "May"), (586, "Pond", "Bo", "June")]
    text = convert(".pdf", pdf(*(placed((72, 240, 410), rows) for rows in (prose, table)))).text
    assert text.count("buy six hives") == 1


def test_rows_that_stand_far_apart_are_still_a_table():
    rows = [(600, "Motion", "For", "Against"), (555, "Gate", "7", ""), (510, "Pond", "", "5")]
    assert read(".pdf", pdf(placed((72, 250, 350), rows)))[2:] == [
        *("| Gate | 7 |  |", "| Pond |  | 5 |")
    ]


def test_close_rows_below_a_header_that_is_set_apart_stay_rows():
    rows = [(600, "Motion", "For", "Against"), (575, "Pond", "", ""), (561, "Gate", "7", "2")]
    assert read(".pdf", pdf(placed((72, 250, 350), rows)))[2:] == [
        *("| Pond |  |  |", "| Gate | 7 | 2 |")
    ]


def test_two_tables_keep_their_own_columns_and_wrapped_cells():
    votes = placed((240, 300), [(600, "Item", "Vote"), (582, "Gate", "7-0"), (564, "Pond", "4-3")])
    costs = [(534, "Work", "2025", "2026"), (516, "Repairs to the", "", "")]
    costs += [(504, "Boat House", "120", ""), (486, "Insurance", "", "900")]
    assert read(".pdf", pdf(votes + placed((120, 305, 400), costs)))[4:] == [
        *("| Work | 2025 | 2026 |", "| --- | --- | --- |"),
        *("| Repairs to the Boat House | 120 |  |", "| Insurance |  | 900 |"),
    ]


@pytest.mark.parametrize(("height", "size"), [(100, 8), (40, 12)], ids=["footnote", "lone footer"])
def test_what_stands_at_a_pages_foot_waits_for_the_sentence_to_end(height, size):
    first = [at(72, 600, "Minutes"), at(72, 130, "It was resolved that the mower shall")]
    data = pdf([*first, at(72, height, "Bought in 2019.", size)], "not be sold.")
    assert read(".pdf", data)[2:] == ["not be sold.", "Bought in 2019."]


def test_a_new_header_waits_though_the_sentence_goes_on_with_a_name():
    bodies = ["The field will be sold to", "Hall and Sons.", "Talk.", "More talk."]
    pages = (
        [at(72, 760, ["Club", "Minutes"][n % 2]), at(72, 400, b)] for n, b in enumerate(bodies)
    )
    assert read(".pdf", pdf(*pages))[1:4] == [*bodies[:2], "Page header: Minutes"]


def test_a_correction_with_no_space_is_told_from_the_struck_figure():
    assert read(".pdf", pdf([at(72, 600, "3035"), rule(72, 604, 85.3, 604)])) == ["~~30~~35"]
