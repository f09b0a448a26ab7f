import random
import re
from pathlib import Path

import pytest

from explainer.corpus.document import Document
from explainer.corpus.load import load
from explainer.corpus.secrets import mask
from explainer.errors import ExplainerError
from explainer.evidence.quotes import source_at
from explainer.evidence.remasked import remasked
from explainer.runtime.cancellation import Stopped
from explainer.runtime.context import RunContext
from explainer.runtime.resources import DATA
from tests.corpus.planted import ALNUM, planted, shapes, survives
from tests.growth import assert_linear
from tests.harness import write_files
from tests.scripted import answer, read, tool

VALUE = "invented-Value-0000"


@pytest.mark.parametrize("piece", ["password=", "mysql -p", "ghp_\n"])
def test_masking_can_be_stopped_inside_a_file(piece):
    ticks = iter(range(50))

    def tick():
        if next(ticks, None) is None:
            raise Stopped

    with pytest.raises(Stopped):
        mask(piece * 100, tick=tick)


@pytest.mark.parametrize("listing", ["first", "second", "third"])
def test_each_shape_of_secret_is_masked(listing):
    for seed in range(5):
        for name, text, values in shapes(f"{listing}-secret", seed):
            masked, count = mask(text, Path(name).suffix.lower())
            assert not any(survives(value, masked) for value in values), masked
            pairs = zip(text.split("\n"), masked.split("\n"), strict=True)
            assert count == sum(before != after for before, after in pairs)


@pytest.mark.parametrize("listing", ["first", "second", "third"])
def test_each_harmless_shape_stays(listing):
    for name, text, _ in shapes(f"{listing}-harmless"):
        assert mask(text, Path(name).suffix.lower()) == (text, 0)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".yaml", "- name: DB_PASSWORD\n  value: «»  # ask Bo\n- name: HOST\n  value: db-01.Main7"),
        (".yaml", "- value: Main7-db-01\n  name: HOST\n- value: «»\n  name: API_TOKEN"),
        (".yaml", "- name: API_TOKEN\n  valueFrom:\n    name: x\n- name: A\n  value: Main7-db-01"),
        (".yaml", "data:\n  a: Main7-db-01\nkind: ConfigMap\n---\ndata:\n  a: «»\nkind: Secret"),
        (".yaml", "items:\n- kind: Secret\n  data:\n    a: «»\n- data:\n    a: Main7-db-01"),
        (".yaml", "kind: Secret\ndata:\n  a: |\n    «»\n\n    «»\n  b: {{ .Values.b }}\ntype: Opaque"),
        (".json", '[{"value": "Main7-db-01", "key": "host"}, {"value": "«»", "key": "password"}]'),
        (".toml", '[[env]]\nname = "DB_PASS"\nvalue = "«»"\n[[env]]\nvalue = "Main7-db-01"'),
        (".plist", "<key>Host</key><string>Main7-db-01</string><key>Token</key><string>«»</string>"),
        (".py", 'EnvVar(name="DB_PASS", value="«»"), EnvVar(name="HOST", value="Main7-db-01")'),
        (".py", 'connect(password=os.getenv("A") or "«»", host="Main7-db-01")'),
        (".csv", 'note,password,host\n"two\nlines, one cell",«»,Main7-db-01\nnone,,Main7-db-01'),
        (".xlsx", "| Logins | | |\n| --- | --- | --- |\n| Host | User | Password |\n| Main7-db-01 | bo | «» |"),
        (".xlsx", "| Password |\n| --- |\n| «» |\n\n| Host |\n| --- |\n| Main7-db-01 |"),
        (".xlsx", "| Passwords | |\n| --- | --- |\n| Host | Password |\n| Main7-db-01 | «» |"),
        (".xlsx", "| Item | Cost |\n| --- | --- |\n| Tea | 4 |\n| | |\n| Host | Password |\n| Main7-db-01 | «» |"),
        (".md", "| Password | «» |\n| --- | --- |\n| Main7-db-01 | office |"),
        (".docx", "| Host | Note | PW |\n| --- | --- | --- |\n| Main7-db-01 | a \\| b | «» (old) |"),
        (".txt", "ssh Main7-db-01 (pw:«»), or smtps://bo@example.org:«»@mail.example.org"),
        (".sh", "az keyvault secret set --name db-password --value «» --vault Main7-db-01"),
        (".js", "page.fill('#password', '«»'); jwt.sign({ host: 'Main7-db-01' }, '«»')"),
        (".cs", 'public string Password { get; set; } = "«»";'),
        (".py", 'config.get("db", "password", fallback="«»")'),
        (".md", "## Password\n\n«»\n\nThe old password:\n\n```\n«»\n```"),
        (".md", "User / password: ada / «»"),
        (".php", "define( 'DB_PASSWORD' , '«»' );"),
        (".sql", "INSERT INTO u (host, password) VALUES ('Main7-db-01', md5('«»')), ('a,b', '«»');"),
        (".txt", "회의 😀 é\udce9\nServer=Main7-db-01;Password=«»;Pooling=true"),
    ],
)  # fmt: skip
def test_only_the_value_that_belongs_to_the_name_is_masked(suffix, text):
    assert mask(text.replace("«»", VALUE), suffix)[0] == text.replace("«»", "[masked]")


@pytest.mark.parametrize(
    ("suffix", "text", "value"),
    [
        (".yml", "become_pass: «»", "Thistle.Down7"),
        (".conf", 'psk="«»"', "biscuits and tea 42"),
        (".java", 'pool.setPassword("«»");', "Lagoon_Blue3"),
        (".py", 'server.login("ada", "«»")', "swordfish"),
        (".sh", "tool --password «» host", "plum-kettle-river"),
    ],
)
def test_a_value_made_of_words_is_masked_where_its_place_is_sure(suffix, text, value):
    assert mask(text.replace("«»", value), suffix)[0] == text.replace("«»", "[masked]")


def test_a_source_that_was_masked_differently_still_holds():
    def cited(text):
        return source_at(Document("a.md", f"Present: Bo\n{text}\nClosed at nine."), 2, 2)

    for then, today, holds in [
        (f"Agreed: use --token {VALUE} today.", "Agreed: use --token [masked] today.", True),
        ("Agreed on the password: [masked].", "Agreed on the password: ten letters or more.", True),
        (f"Agreed: use --token {VALUE} today.", "Agreed: use --token [masked] later.", False),
        ("Agreed: use it today.", "Agreed: use it later.", False),
    ]:
        now = remasked(cited(then), Document("a.md", f"Present: Bo\n{today}\nClosed at nine."))
        assert now == (cited(today) if holds else None)


def test_a_long_element_and_a_long_path():
    assert mask(f"<privateKey>{VALUE * 90}</privateKey>")[0] == "<privateKey>[masked]</privateKey>"
    # The pattern for paths must not try every way of splitting each folder's name.
    assert mask("password: " + "abcd/" * 35 + "A1")[0] == "password: [masked]"


def test_any_mixture_of_shapes_keeps_its_lines():
    dice = random.Random(0)
    pieces = [p for _, text, _ in shapes("first-secret") for p in re.split(r"(\W)", text)]
    for _ in range(500):
        starts = dice.choices(range(len(pieces)), k=8)
        text = "".join("".join(pieces[at : at + dice.randint(1, 20)]) for at in starts)
        masked, count = mask(text, dice.choice([".py", ".md", ".csv"]))
        pairs = zip(text.split("\n"), masked.split("\n"), strict=True)
        assert count == sum(before != after for before, after in pairs), text


def test_keys_with_every_symbol_are_masked():
    dice = random.Random(0)
    for _ in range(300):
        key = "".join(dice.choices(ALNUM + "!#$%&()*+,-./:;<=>?@[]^_{|}~ ", k=64))
        for name in ("SECRET_KEY", "AUTH_SALT"):
            assert mask(f"{name} = '{key}'", ".py")[1] == 1, key


@pytest.mark.parametrize(
    "piece",
    [
        "pass_",
        "password: ",
        "passwords: {",
        "<password>(",
        "- name: password\n  value: a\n",
        "kind: Secret\ndata:\n a: |\n",
        "| password | a |\n",
        "insert into a(password) values('",
        "mysql login(",
    ],
)
@pytest.mark.parametrize("suffix", [".py", ".md"])
def test_screening_takes_linear_time(piece, suffix):
    assert_linear(lambda n: mask(piece * n, suffix), 300)


def test_a_name_alone_does_not_withhold_a_harmless_file(tmp_path):
    harmless = {
        "secrets.toml": (DATA / "secrets.toml").read_text(encoding="utf-8"),
        "secrets.txt": "The secrets of good bread\n\nLet the dough rest overnight.\n",
        "credentials.csv": "name,course,expires\nAda Lin,First aid,2027-03-01\n",
        "credentials.json": '{\n  "title": "Your sign-in details",\n  "save": "Save and close"\n}',
        "secrets.yaml": "apiVersion: v1\nkind: Secret\nmetadata:\n  name: {{ .Name }}\ndata:\n  a: {{ .Values.a }}\n",
    }
    stores = {
        "a/secrets.toml": f'# Keys for the shop. Do not share them.\nmaps = "{VALUE}"',
        "a/secrets.yaml": "db: swordfish\nmail: marigold\n",
        "a/secrets.json": '{"db": "swordfish", "mail": "marigold", "port": 25}',
        "a/secrets.txt": "These are the ones that we use.\nThe router takes marigold42 for now.\n",
        "a/passwords.txt": "bank\nswordfish\n",
        "a/db-password.txt": "swordfish\n",
        "a/credentials.csv": "site,user,login\nbank,ada,marigold42\n",
        "a/credentials.xml": "<a>\n<b>swordfish</b>\n</a>",
        "a/credentials.txt": "swordfish".encode("utf-16"),
        "b/secrets.txt": "Too long to be sure of.\n" * 20_000,
        "b/passwords.txt": "door 4821\nsafe 7730\n",
    }
    corpus = load(write_files(tmp_path, harmless | stores), RunContext())
    assert {path: document.text for path, document in corpus.documents.items()} == harmless
    assert {file.reason for file in corpus.left_out} == {"withheld: a secret file"}
    assert list(load(tmp_path / "secrets.txt", RunContext()).documents) == ["secrets.txt"]
    with pytest.raises(ExplainerError, match="withheld"):
        load(tmp_path / "a/secrets.yaml", RunContext())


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
        "Decision on the new password: minimum twelve characters.",
        "Agreed: the Wi-Fi password: changed every term by the caretaker.",
        'get "/door/lost_password" => "door#lost_password",',
        'fields = ("usable_password", "password1", "password2")',
        'PASSWORD_HASHERS = ["shop.hashers.PBKDF2SHA1Hasher"]',
        'TOKEN_PROCEDURE = "/shop.api.v1.Accounts/RefreshToken"',
        "# pass is_test=True, or pin `left-pad==1.3.0`",
        'password = "${PASSWORD:?is not set}"',
        "Account: Barclays / 12345678",
        "docker run -u 1000 cache -p default_keep=300",
        "API_TOKEN=\nTIMEOUT_SECONDS=86400",
        "* [API key management](https://host.test/v2/keys)",
        "Decision on the new password: postponed.",
        "The rule for a password: minimum\ntwelve characters.",
        "Sandi: iPad-only checkout works",
        'dependencies = [("auth", "0003_alter_user_email_max_length")]',
        "from web import (\n    HTTPBasicCredentials,\n    OAuth2PasswordBearer,\n)",
        "We moved the pin to `>=0.37.2,<0.39.0`.",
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


def test_a_password_column_below_a_merged_heading():
    rows = [
        "Costs | Costs | Access | Access",
        "--- | --- | --- | ---",
        "Date | Item | Cost | Password",
        "May | Rope | 12 | marigold",
    ]
    assert "marigold" not in mask("".join(f"| {row} |\n" for row in rows), ".xlsx")[0]
