"""The screens. Each is a Page: it draws lines from a view, and turns keys into command lines."""
