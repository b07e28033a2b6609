"""The program in docs/control-mode.md."""
from pathlib import Path

from case import Case
from sandbox import PROGRAM


class Example(Case):
    def test_it_lights_its_pixels_and_leaves_nothing(self):
        example = Path(PROGRAM).parent / "tests/pixels"
        terminal = self.box.start(example, "colour196", "colour40", "colour21")
        terminal.wait(lambda s: s.backgrounds[-1][:6] == [196, 196, 40, 40, 21, 21])
        terminal.press("\002d")
        terminal.wait_for("is colour21")
        self.assertRegex(terminal.output(), rb"%\d+ is colour196\r\n%\d+ is colour40\r\n")
        self.assert_clean_exit(terminal)
