import pytest

from explainer.errors import ExplainerError
from explainer.tasks.terms.glossary import read_glossary

ENTRIES = [("email", ["e-mail", "E mail"]), ("café", [])]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("g.csv", 'preferred,avoid\nemail,"e-mail, E mail"\ncafé,\n'.encode()),
        (
            "g.csv",
            "Our words\r\n\r\nNote;Preferred;Avoid\r\nx;email ;e-mail|E mail\r\n;;\r\n;café\r\n".encode(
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
        ("g.toml", "[[", "not valid TOML"),
    ],
)
def test_a_bad_glossary_names_its_fault(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(ExplainerError, match=message):
        read_glossary(tmp_path / name)


def test_breaches_strict_and_annotations(machine):
    machine.folder(
        {
            "g.csv": "preferred,avoid\ncommand line,CLI\nAzure CLI,\nGitHub,Github\nsetup,set-up\n",
            "a, b.md": "The Azure\nCLI is fine, like `CLI`, https://a.test/CLI and GitHub.\nWe set up CLIs on Github.\n",
        },
        "docs",
    )
    arguments = ["terms", "docs", "--glossary", "docs/g.csv"]
    result = machine.json(*arguments)
    assert (result.code, result.report["unused"]) == (0, ["command line", "setup"])
    strict = machine.run(*arguments, "--strict", "--format", "github")
    assert strict.code == 1
    assert strict.out.splitlines() == [
        '::error file=docs/a%2C b.md,line=3,col=11::Use "command line" instead of "CLIs".',
        '::error file=docs/a%2C b.md,line=3,col=19::Use "GitHub" instead of "Github".',
    ]
