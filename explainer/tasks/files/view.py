"""Every file, seen or left out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from explainer.render.blocks import Block, Bullets, Table, Verbatim
from explainer.render.text import count, one_line
from explainer.render.view import View


class FilesView(View[None]):
    def blocks(self, *, brief: bool = False) -> list[Block]:
        coverage, notes = self.report.coverage, self.report.notes
        read = coverage.having("read")
        seen = Table("A model could see", ["bytes", "tokens", "file"], wraps=False)
        for file in read:
            remark = f" ({file.reason})" if file.reason else ""
            seen.rows.append([file.bytes or 0, file.tokens or 0, file.path + remark])
        size, tokens = sum(f.bytes or 0 for f in read), sum(f.tokens or 0 for f in read)
        seen.rows.append([size, tokens, f"in {count(len(read), 'file')}; tokens are estimated"])
        left_out = defaultdict(list)
        for file in coverage.files:
            if file.state != "read":
                left_out[file.reason or file.state].append(one_line(file.path))
        lists = (Verbatim(f"Left out: {why}", "\n".join(paths)) for why, paths in left_out.items())
        return [seen, *lists, *([Bullets("Notes", notes)] if notes else [])]

    def rows(self) -> Iterator[Sequence[object]]:
        yield (names := ["path", "state", "reason", "bytes", "tokens", "digest"])
        yield from ([getattr(file, name) for name in names] for file in self.report.coverage.files)
