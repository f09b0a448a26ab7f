"""Invented secrets, generated so that none stands in the repository."""

import base64
import random
import re
import string
import uuid
from pathlib import Path

ALNUM = string.ascii_letters + string.digits
WORDS = ["marigold", "otter", "lantern", "quince", "harbour", "pebble", "juniper", "walrus"]


def shapes(name, seed=0):
    """Yields (file name, text, its secrets) for each shape in `shapes/NAME.txt`.

    A shape starts at `=== FILE`, and each `«kind»` in it becomes a value of that kind.
    """
    dice = random.Random(seed)
    listing = (Path(__file__).parent / "shapes" / f"{name}.txt").read_text(encoding="utf-8")
    for shape in re.split(r"(?m)^=== ", listing)[1:]:
        file, _, text = shape.partition("\n")
        parts = re.split(r"«(\w+)»", text)
        parts[1::2] = [invented(kind, dice) for kind in parts[1::2]]
        yield file, "".join(parts), parts[1::2]


def invented(kind, dice):
    def some(count, alphabet=ALNUM):
        return "".join(dice.choices(alphabet, k=count))

    one, two, *more = dice.sample(WORDS, 4)
    number = some(dice.randint(2, 4), string.digits)
    return {
        "weak": one + dice.choice(["", two]),
        "word": dice.choice([one + number, one.title() + number, f"{one}-{two.title()}-{number}"]),
        "pw": some(4) + some(1, "!#$%&*@^") + some(5) + some(1, "!#*@?") + number,
        "pw2": some(4) + some(1, "!@^_") + some(5) + number,  # safe without quotes
        "phrase": " ".join([one, two, *more]),
        "pin": some(6, string.digits),
        "key": some(dice.choice([20, 32, 40])),
        "hex": some(32, "0123456789abcdef"),
        "b64": base64.b64encode(dice.randbytes(dice.choice([16, 30, 32]))).decode(),
        "uuid": str(uuid.UUID(int=dice.getrandbits(128))),
    }[kind]


def survives(value, text):
    """Tells whether any six characters in a row of `value` are still in `text`."""
    return any(value[at : at + 6] in text for at in range(max(1, len(value) - 5)))


def planted(seed=0):
    """(kind, file name, text, the value that must not survive)"""
    dice = random.Random(seed)

    def some(count, alphabet=ALNUM):
        return "".join(dice.choices(alphabet, k=count))

    def typed():
        return dice.choice(["Harbour", "kopisusu", "Tulip!", "rain-Maker"]) + some(4, string.digits)

    def encoded(text):
        return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")

    digits, hexadecimal = string.digits, "0123456789abcdef"
    for value in (
        "AKIA" + some(16, string.ascii_uppercase + "234567"),
        "ghp_" + some(36),
        f"github_pat_{some(22)}_{some(59)}",
        "glpat-" + some(20),
        f"xoxb-{some(12, digits)}-{some(13, digits)}-{some(24)}",
        f"sk-ant-api03-{some(93)}AA",
        f"sk-proj-{some(74)}T3BlbkFJ{some(74)}",
        "sk_live_" + some(24),
        "AIza" + some(35),
        "npm_" + some(36),
        "hf_" + some(34),
        f"SG.{some(22)}.{some(43)}",
        "shpat_" + some(32, hexadecimal),
    ):
        yield "vendor token", "notes.md", f"Bo pasted {value} into the chat.", value
        yield "vendor token", "app.py", f'client = connect("{value}")', value
    for kind in ("RSA ", "OPENSSH ", ""):
        body = ["MII" + some(61), *(some(64) for _ in range(12)), some(10) + "=="]
        block = [f"-----BEGIN {kind}PRIVATE KEY-----", *body, f"-----END {kind}PRIVATE KEY-----"]
        yield "private key", "setup.md", "\n".join(block), body[-1]
        yield "private key", "cloud.json", '{"k": "' + "\\n".join(block) + '"}', body[3]
        yield "private key", "cut.txt", "\n".join("> " + line for line in block[:5]), body[3]
    token = ".".join([encoded('{"alg":"HS256"}'), encoded(f'{{"sub":"{some(9)}"}}'), some(43)])
    yield "JWT", "log.txt", f"session {token} expired", token
    for scheme in ("postgres", "https", "redis", "mongodb+srv"):
        value = some(14)
        yield "password in a URL", "ops.md", f"Use {scheme}://app:{value}@db.internal/x", value
    for name, form, value in (
        ("a.py", 'DB_PASSWORD = "{}"', typed()),
        ("a.py", 'password: str = "{}"', "swordfish"),
        ("a.py", "SECRET_KEY = '{}'", some(50, ALNUM + "!#^&-")),
        ("a.py", 'os.environ["API_TOKEN"] = "{}"', some(32, hexadecimal)),
        ("a.js", "const apiKey = '{}';", some(32)),
        ("a.go", 'clientSecret := "{}"', some(40)),
        ("a.php", "'password' => '{}',", typed()),
        ("a.json", '{{"access_token": "{}", "n": 1}}', some(40)),
        ("a.yml", "  password: {}", typed()),
        ("a.ini", "aws_secret_access_key = {}", some(40, ALNUM + "/+")),
        ("a.sh", "export PGPASSWORD={}", typed()),
        ("a.xml", "<password>{}</password>", typed()),
        ("a.cs", 'var c = "Server=db;Password={};Pooling=true";', typed()),
        ("a.sh", 'curl -H "Authorization: Bearer {}" $URL', some(39) + "7"),
    ):
        yield "assignment", name, form.format(value), value
    for form, value in (
        ("Wi-Fi password: {}", typed()),
        ("- **Password:** {} (until Friday)", typed()),
        ("The password for the staging box is {}.", typed()),
        ("Password: {}", "swordfish"),
        ("Passphrase: {}", "purple otter window jam"),
        ("Zoom passcode: {}", some(6, digits)),
        ("Password:\n{}", typed()),
        ("| Host | Password |\n| --- | --- |\n| db | {} |", typed()),
        ("Kata sandi server: {}", typed()),
        ("CONTRASEÑA: {}", typed()),
        ("Das Passwort lautet {}", typed()),
        ("Mot de passe\u202f:\xa0{}", typed()),
        ("비밀번호: {}", typed()),
    ):
        yield "label in notes", "minutes.md", form.format(value), value
