"""Derive slides, student notebooks, assignments and a PDF from the book."""

from pathlib import Path

from tools.classroom import assignments, pdf, slides, student

ROOT = Path(__file__).parents[2]


def main() -> None:
    build = ROOT / "_build"
    print("Slides:", slides.write_all(ROOT / "chapters", build / "slides"))
    print("Student notebooks:", student.write_all(ROOT, build / "student"))
    released = assignments.write_all(ROOT / "assignments", build / "assignments")
    print("Assignments:", released)
    print("PDF:", pdf.write(ROOT, build / "html", build / "book.pdf"))


if __name__ == "__main__":
    main()
