"""Every file, seen or left out."""

from collections import defaultdict

from explainer.model.report import Report
from explainer.render.blocks import Block, Table, Verbatim
from explainer.render.text import count, one_line


def body(report: Report) -> list[Block]:
    read = report.coverage.having("read")
    seen = Table("A model could see", ["bytes", "tokens", "file"], wraps=False)
    for file in read:
        remark = f" ({file.reason})" if file.reason else ""
        seen.rows.append([file.bytes or 0, file.tokens or 0, file.path + remark])
    size, tokens = sum(f.bytes or 0 for f in read), sum(f.tokens or 0 for f in read)
    seen.rows.append([size, tokens, f"in {count(len(read), 'file')}; tokens are estimated"])
    left_out = defaultdict(list)
    for file in report.coverage.files:
        if file.state != "read":
            left_out[file.reason or file.state].append(one_line(file.path))
    return [
        seen,
        *(Verbatim(f"Left out: {why}", "\n".join(paths)) for why, paths in left_out.items()),
    ]
