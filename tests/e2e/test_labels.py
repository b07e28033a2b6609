"""Text on the grid, in any script."""
from case import Case

BLUE = 4


class Labels(Case):
    def draw(self, words, *flags):
        (self.home / "lines").write_text(f"fill {BLUE}\n{words}\nshow\n")
        self.box.env["LC_ALL"] = "C"
        return self.snakemux("run", *flags, "sh", "-c", "cat lines; cat >/dev/null")

    def check(self, words, shown, *flags):
        """The bar after the words is as far along as one that stands alone on another row."""
        terminal = self.draw(f"label 0 0 red {words}|\nlabel 0 2 red {'-' * len(shown)}|", *flags)

        def is_right(screen):
            rows = [line for line in screen.lines if "|" in line]
            return (len(rows) == 2 and shown + "|" in rows[0].replace("▄", " ")
                    and rows[0].index("|") == rows[1].index("|"))
        terminal.wait(is_right)

    def test_what_has_a_known_width_is_shown_at_every_zoom(self):
        for size in "38x20", "20x10", "13x7":
            self.check("ệΆ✓田中ab😀e\u0301\U0001f1e6\uffff", "ệΆ✓ 田 中 ab😀 e??", "--size", size)

    def test_a_dot_holds_a_narrow_character_but_not_a_wide_one(self):
        self.check("ệΆ✓.田", "ệΆ✓.??", "--dots")
