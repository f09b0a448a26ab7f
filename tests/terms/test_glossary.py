import pytest

from explainer.errors import ExplainerError
from explainer.tasks.terms.glossary import Rule, read_glossary

ENTRIES = [Rule("email", ["e-mail", "E mail"]), Rule("café", [])]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("g.csv", 'preferred,avoid\nemail,"e-mail, E mail"\ncafé,\n'.encode()),
        (
            "g.csv",
            "Our words\r\n\r\nOwner;Preferred;Avoid\r\nx;email ;e-mail|E mail\r\n;;\r\n;café\r\n".encode(
                "cp1252"
            ),
        ),
        ("g.csv", "sep=,\nTerm,Avoid\nemail,e-mail,E mail\ncafé\n".encode("utf-8-sig")),
        (
            "g.txt",
            "preferred\tavoid 1\tavoid 2\nemail\te-mail\tE mail\ncafé\t\t\n".encode("utf-16"),
        ),
        (
            "g.toml",
            '[[terms]]\npreferred = "email"\navoid = ["e-mail", "E mail"]\n[[terms]]\npreferred = "café"'.encode(),
        ),
        ("g.toml", '[terms]\nemail = ["e-mail", "E mail"]\n"café" = []'.encode()),
    ],
    ids=range(6),
)
def test_as_people_save_it(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert read_glossary(tmp_path / name) == ENTRIES


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.csv", "email,e-mail", "no header"),
        ("g.csv", "preferred,avoid\n,e-mail", "row 2"),
        ("g.csv", "preferred,avoid\n", "no terms"),
        ("g.toml", "[[terms]]\navoid = 3", "entry 1"),
        ("g.csv", "preferred,avoid,severity\na,b,fatal", "row 2: 'fatal' is no severity"),
        ("g.toml", "[[", "not valid TOML"),
    ],
)
def test_a_bad_glossary_names_its_fault(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(ExplainerError, match=message):
        read_glossary(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "g.csv",
            "Preferred;Avoid;Severity;Notes\nemail;e-mail;Warning;Since 2020.\nemail;E mail;;",
        ),
        (
            "g.toml",
            '[[terms]]\npreferred = "email"\navoid = "e-mail"\nseverity = "warning"\nnote = "Since 2020."\n'
            '[[terms]]\npreferred = "email"\navoid = "E mail"',
        ),
    ],
)
def test_each_rule_keeps_its_severity_and_note(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert read_glossary(tmp_path / name) == [
        Rule("email", ["e-mail"], "warning", "Since 2020."),
        Rule("email", ["E mail"]),
    ]
