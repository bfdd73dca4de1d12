"""The peer of the screen benchmarks: a Textual app with one DataTable, in which a key changes one cell."""

from textual.app import App
from textual.widgets import DataTable


class Bare(App):
    presses = 0

    def compose(self):
        table = DataTable()
        table.add_columns("Name", "Health", "Init", "Blood")
        table.add_rows((f"F{row}", 7, 12, 10) for row in range(1, 8))
        yield table

    def on_key(self):
        self.presses += 1
        self.query_one(DataTable).update_cell_at((0, 1), self.presses % 9)


Bare().run()
