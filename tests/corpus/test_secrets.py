import pytest

from explainer.corpus.secrets import mask
from tests.corpus.planted import planted
from tests.scripted import answer, read, tool


@pytest.mark.parametrize("seed", range(20))
def test_planted_values_are_masked_and_lines_keep_their_numbers(seed):
    for _, name, text, value in planted(seed):
        masked, count = mask(f"first\n\n{text}\n\nlast", name[name.rindex(".") :])
        assert value not in masked
        assert count
        assert masked.split("\n").index("last") == text.count("\n") + 4


@pytest.mark.parametrize("suffix", [".py", ".md"])
@pytest.mark.parametrize(
    "text",
    [
        'password = form["password"]',
        "password = self.cleaned.password",
        "token = lexer.next_token()",
        "def login(user, password: str, token=None):",
        'PASSWORD_FIELD = "new_password1"',
        'password = "<your password>"',
        'api_key = "${API_KEY}"',
        "password: {{ vault_db }}",
        'api_key = "YOUR_API_KEY_HERE"',
        'password_hash = "5e884898da28047151d0e56f8dc6292773603d0d6aabbdd62a11ef721d1542d8"',
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "postgres://user:password@localhost/db and https://host.test:8080/a@b",
        'token = "identifier"',
        'errors = {"password": "This field is required."}',
        "Password: must be at least 12 characters",
        "Password policy: rotate every quarter",
        "Decision: the password is stored hashed.",
        "Password manager ownership - [#3938](https://host.test/issues/3938)",
        "data={'username': username, 'password': password}",
        "The motion will pass: 5-0",
        'if line == "-----BEGIN RSA PRIVATE KEY-----":\n    return parse(line)',
        "the task-management-and-planning-working-group met",
    ],
)
def test_ordinary_text_stays(text, suffix):
    assert mask(text, suffix) == (text, 0)


def test_masked_values_reach_no_request_report_or_trace(machine):
    cases = list(planted())
    folder = machine.folder({f"{n}/{name}": text for n, (_, name, text, _) in enumerate(cases)})
    script = [[tool("Grep", pattern=".", output_mode="content"), read("0/notes.md")], [answer()]]
    result = machine.agent(script, "ask", folder, "Which password?", "--trace", "t.jsonl")
    everything = result.model.received + result.out + (machine.base / "t.jsonl").read_text()
    assert "Bo pasted [masked] into the chat." in everything
    assert [value for *_, value in cases if value in everything] == []
