"""`diorama render` of a sequence of frames."""
from support.drawing import DrawingCase
from support.scenes import patch


class Sequences(DrawingCase):
    def draw_spinning(self, output, *options):
        self.draw(patch(1), "--set=entities.0.spin=[0,0,20]", *options, output=output)

    def test_a_sequence_can_be_split(self):
        self.draw_spinning("whole%02d.png", "--fps", 1, "--frames", 3)
        self.draw_spinning("part%02d.png", "--fps", 1, "--frames", 1, "--start", 2)
        self.assert_same_varied_picture("whole02.png", "part02.png")
        self.assertTrue((self.picture("whole02.png") != self.picture("whole01.png")).any())

    def test_a_frame_is_at_the_time_plus_its_number_over_the_rate(self):
        self.draw_spinning("frame%d.png", "--time", 1, "--fps", 4, "--frames", 3)
        self.draw_spinning("still.png", "--time", 1 + 2 / 4)
        self.assert_same_varied_picture("frame2.png", "still.png")
