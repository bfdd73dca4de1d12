"""The story of a fight as a document. Each format is a module with `lines(timeline)`, which yields it as it is read."""

FORMATS = {"md": f"{__name__}.markdown", "html": f"{__name__}.page", "ccfolia": f"{__name__}.ccfolia"}
