"""Pictures."""

from base64 import b64encode
from dataclasses import dataclass, field
from pathlib import Path

from ._call import FilePath, InputError


@dataclass(frozen=True)
class Figure:
    """A picture that draws itself in a notebook. Those of a run also come as `latex`."""

    svg: str = field(repr=False)
    latex: str | None = field(default=None, repr=False)

    def save(self, path: str | FilePath) -> None:
        """Write a `.svg` file, or a `.tikz` file to put in a LaTeX document."""
        formats = {".svg": self.svg} | ({".tikz": self.latex} if self.latex else {})
        text = formats.get(Path(path).suffix.lower())
        if text is None:
            raise InputError(f"cannot write {path}: name the file {' or '.join(formats)}")
        Path(path).write_text(text, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str | None:
        """Some notebooks set an SVG into their page, where its styles would reach all others."""
        if "<style" not in self.svg:
            return None
        data = b64encode(self.svg.encode()).decode()
        return f'<img alt="A plot" src="data:image/svg+xml;base64,{data}">'
