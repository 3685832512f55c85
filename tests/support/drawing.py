"""For tests that draw. A picture is an array of levels, indexed by row, column and channel."""
import numpy
from PIL import Image

from support import radiance
from support.case import Case
from support.scenes import VIEW_HEIGHT

SIDE = 65  # Odd, so that the view's axis goes through the centre of a pixel.
MIDDLE = SIDE // 2
CENTER = (MIDDLE, MIDDLE)
PIXELS_PER_UNIT = SIDE / VIEW_HEIGHT


def pixel_at(x, y):
    """The row and column at which the FRONT camera shows a point."""
    return int(SIDE / 2 - y * PIXELS_PER_UNIT), int(SIDE / 2 + x * PIXELS_PER_UNIT)


def extent(mask):
    """Where the true pixels begin and end as FRONT sees them: left, bottom, right and top."""
    rows, columns = numpy.nonzero(mask)
    side = len(mask)
    edges = [columns.min(), side - 1 - rows.max(), columns.max() + 1, side - rows.min()]
    return (numpy.array(edges) / side - 0.5) * VIEW_HEIGHT


def set_options(*assignments):
    return [f"--set={assignment}" for assignment in assignments]


class DrawingCase(Case):
    def setUp(self):
        super().setUp()
        # glibc then fills new memory, lavapipe's too, with bytes that are NaN as 16-bit light.
        # Fresh memory would be zero, and hide a read of what was never written.
        self.env["MALLOC_PERTURB_"] = "1"

    def channels(self, name):
        with Image.open(self.folder / name) as image:
            return numpy.asarray(image.convert("RGBA")).astype(int)

    def picture(self, name="o.png"):
        return self.channels(name)[..., :3]

    def alpha(self, name="o.png"):
        return self.channels(name)[..., 3]

    def draw(self, scene, *options, size=(SIDE, SIDE), output="o.png"):
        """Returns the warnings."""
        self.write(scene)
        return self.call("render", "s.json", "-o", output, "--size", "%dx%d" % size,
                         *options).stderr

    def render(self, scene, *options, size=(SIDE, SIDE)):
        self.draw(scene, *options, size=size)
        return self.picture()

    def render_light(self, scene, *options, size=(SIDE, SIDE)):
        """The picture as linear light, which may be above 1."""
        self.draw(scene, *options, size=size, output="o.hdr")
        return radiance.decode(self.read_bytes("o.hdr"))

    def read_exr(self, name, size=(SIDE, SIDE)):
        """Rows of RGB, or of RGBA, as ffmpeg reads them."""
        self.run_tool("ffmpeg", "-y", "-i", f"file:{name}", "-f", "rawvideo", "planes.raw")
        planes = numpy.fromfile(self.folder / "planes.raw", "<f4").reshape(-1, size[1], size[0])
        green, blue, red, *alpha = planes
        return numpy.dstack([red, green, blue, *alpha])

    def probe(self, scene, *options, at=CENTER):
        row, column = at
        self.write(scene)
        return self.call_json("probe", "s.json", column, row, "--size", f"{SIDE}x{SIDE}", *options)

    def bench(self, scene, *options, frames=1):
        self.write(scene)
        return self.call_json("bench", "s.json", "--size", "16x16", "--frames", frames, *options)

    def assert_color(self, actual, expected, within=1):
        """Allows by default for the rounding to a level."""
        self.assert_near(actual, expected, within)

    def assert_same_varied_picture(self, name, other_name):
        """Two blank pictures would match too, and prove nothing."""
        self.assertGreater(self.picture(name)[..., 0].std(), 10)
        self.assert_color(self.picture(name), self.picture(other_name), 0)

    def assert_extent(self, mask, left, bottom, right, top, within_pixels=1):
        self.assertTrue(mask.any(), "nothing is there")
        one_pixel = VIEW_HEIGHT / len(mask)
        self.assert_near(extent(mask), [left, bottom, right, top], within_pixels * one_pixel)
