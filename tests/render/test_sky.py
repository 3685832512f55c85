"""What each kind of sky shows in each direction, and the light that it gives."""
import numpy

from support import exr, radiance
from support.colors import BLUE, CYAN, GREEN, MAGENTA, RED, YELLOW, hex_color, srgb
from support.drawing import CENTER, DrawingCase
from support.scenes import MATTE, MATTE_DIFFUSE, wall

RIGHT, LEFT = (1, 0, 0), (-1, 0, 0)
UP, DOWN = (0, 1, 0), (0, -1, 0)
AHEAD, BEHIND = (0, 0, 1), (0, 0, -1)


class Directions(DrawingCase):
    def assert_sees(self, colors, within=1, **environment):
        for direction, color in colors.items():
            with self.subTest(direction):
                camera = {"position": [0, 0, 0], "target": direction}
                picture = self.render({"camera": camera, "environment": environment})
                self.assert_color(picture[CENTER], color, within)

    def write_panorama(self):
        """In four bands, of which the green one is in the middle."""
        eighths = [YELLOW, RED, RED, GREEN, GREEN, BLUE, BLUE, YELLOW]
        self.write_image([numpy.repeat(eighths, 8, axis=0)] * 32)

    def test_six_faces_surround_the_camera_in_order(self):
        faces = {RIGHT: RED, LEFT: CYAN, UP: GREEN, DOWN: MAGENTA, AHEAD: BLUE, BEHIND: YELLOW}
        names = [f"{index}.png" for index in range(len(faces))]
        for name, color in zip(names, faces.values()):
            self.write_image(numpy.full((4, 4, 3), color), name)
        self.assert_sees(faces, sky=names)

    def test_a_panoramas_center_looks_along_z(self):
        self.write_panorama()
        self.assert_sees({AHEAD: GREEN, RIGHT: BLUE}, sky="t.png")

    def test_sky_rotation_is_a_yaw(self):
        self.write_panorama()
        self.assert_sees({RIGHT: GREEN}, sky="t.png", sky_rotation=90)

    def test_a_gradient_has_its_zenith_above_and_its_ground_below(self):
        sky = {"zenith": hex_color(BLUE), "horizon": 0, "ground": hex_color(RED)}
        self.assert_sees({UP: BLUE, DOWN: RED}, within=3, sky=sky)


class Light(DrawingCase):
    SKY_LIGHT = 4

    def wall_under_an_even_hdr_sky(self, **environment):
        self.write(radiance.encode(numpy.full((8, 16, 3), self.SKY_LIGHT)), "sky.hdr")
        scene = wall(MATTE)
        scene["environment"].update(sky="sky.hdr", **environment)
        return self.render(scene)[CENTER]

    def test_a_matte_surface_gives_back_its_share_of_the_sky_times_its_intensity(self):
        self.assert_color(self.wall_under_an_even_hdr_sky(sky_intensity=0.25),
                          srgb(MATTE_DIFFUSE * self.SKY_LIGHT * 0.25))

    def test_sky_light_false_gives_none(self):
        self.assert_color(self.wall_under_an_even_hdr_sky(sky_light=False), 0)


class BrightSun(DrawingCase):
    """One texel, far past the 65,504 that a half float holds, just above +Z."""

    ROWS, SUN = 64, 200_000

    def sky(self):
        light = numpy.zeros((self.ROWS, 2 * self.ROWS, 3))
        light[self.ROWS // 2 - 1, self.ROWS] = self.SUN
        return light

    def test_it_keeps_its_energy(self):
        solid_angle = (numpy.pi / self.ROWS) ** 2
        for name, content in (("sky.hdr", radiance.encode(self.sky())),
                              ("sky.exr", exr.encode(self.sky()))):
            with self.subTest(name):
                self.write(content, name)
                scene = wall(MATTE)
                scene["environment"].update(sky=name, sky_rotation=180)
                expected = MATTE_DIFFUSE * self.SUN * solid_angle / numpy.pi
                self.assert_near(self.probe(scene)["sky"], expected, expected / 50)

    def test_so_does_an_emissive_map(self):
        self.write(exr.encode([[[self.SUN] * 3]]), "t.exr")
        scene = wall({"emissive_map": "t.exr", "emissive_intensity": 1e-6})
        self.assert_near(self.probe(scene)["emissive"], 0.2, 0.001)
