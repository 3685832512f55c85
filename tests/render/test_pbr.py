"""`pbr` shading against appendix B of the glTF 2.0 specification."""
import math

import numpy

from support.colors import srgb
from support.drawing import CENTER, DrawingCase, pixel_at
from support.scenes import dark_room, wall

BASE_COLOR = numpy.array([0.8, 0.4, 0.1])
DIELECTRIC_F0 = 0.04
TO_EYE = numpy.array([0, 0, -1])


def yawed(degrees):
    """The direction to the eye, turned about Y."""
    return numpy.array([-math.sin(math.radians(degrees)), 0, -math.cos(math.radians(degrees))])


def reflected(normal, to_light, metallic, roughness):
    """The diffuse and specular light under a sun of intensity 1, which Diorama scales by pi."""
    half = (to_light + TO_EYE) / numpy.linalg.norm(to_light + TO_EYE)
    alpha = roughness ** 2
    f0 = DIELECTRIC_F0 * (1 - metallic) + BASE_COLOR * metallic
    fresnel = f0 + (1 - f0) * (1 - TO_EYE @ half) ** 5
    distribution = alpha ** 2 / (math.pi * ((normal @ half) ** 2 * (alpha ** 2 - 1) + 1) ** 2)

    def unshadowed(cosine):
        return 2 * cosine / (cosine + math.sqrt(alpha ** 2 + (1 - alpha ** 2) * cosine ** 2))

    cos_light, cos_eye = normal @ to_light, normal @ TO_EYE
    geometry = unshadowed(cos_light) * unshadowed(cos_eye)
    diffuse = (1 - fresnel) * BASE_COLOR * (1 - metallic) / math.pi
    specular = fresnel * distribution * geometry / (4 * cos_light * cos_eye)
    irradiance = math.pi * cos_light
    return diffuse * irradiance, specular * irradiance


def pbr(metallic, roughness):
    return {"shading": "pbr", "diffuse": BASE_COLOR.tolist(), "metallic": metallic,
            "roughness": roughness}


class UnderALight(DrawingCase):
    # Metallic, roughness, and the yaws in degrees of the wall and of the direction to the sun.
    ROWS = {"rough plastic, head on": (0, 1, 0, 0),
            "smooth plastic, off its highlight": (0, 0.3, 0, 30),
            "metal, in its highlight": (1, 0.6, 20, 40),
            "half metal": (0.5, 0.5, 10, -30),
            "grazing, where Fresnel counts": (0, 0.7, 70, 140)}

    def cases(self):
        for name, (metallic, roughness, wall_yaw, sun_yaw) in self.ROWS.items():
            sun = {"type": "directional", "direction": (-yawed(sun_yaw)).tolist()}
            scene = wall(pbr(metallic, roughness), [sun])
            scene["entities"][0]["rotation"] = [0, wall_yaw, 0]
            yield name, scene, reflected(yawed(wall_yaw), yawed(sun_yaw), metallic, roughness)

    def test_a_pixel_is_the_sum_of_the_two_terms(self):
        for name, scene, (diffuse, specular) in self.cases():
            with self.subTest(name):
                self.assert_color(self.render(scene)[CENTER], srgb(diffuse + specular))

    def test_a_probe_has_each_term(self):
        for name, scene, (diffuse, specular) in self.cases():
            with self.subTest(name):
                light, = self.probe(scene)["lights"]
                self.assert_near([light["diffuse"], light["specular"]], [diffuse, specular], 1e-3)

    def test_a_point_light_falls_off_with_the_square_of_distance(self):
        distance, intensity = 2, 3
        lamp = {"type": "point", "position": [0, 0, -distance], "intensity": intensity}
        light = sum(reflected(TO_EYE, TO_EYE, metallic=0, roughness=0.8))
        self.assert_color(self.render(wall(pbr(0, 0.8), [lamp]))[CENTER],
                          srgb(light * intensity / distance ** 2))


class WhiteFurnace(DrawingCase):
    """A white surface neither gains nor loses light, so under an even sky it matches the sky."""

    SKY_LIGHT = 0.5
    SPHERES = [{"mesh": "sphere", "position": [metallic * 2 - 1, roughness * 2 - 1, 0],
                "material": {**pbr(metallic, roughness), "diffuse": 1}}
               for metallic in (0, 1) for roughness in (0, 0.5, 1)]

    def furnace(self, **environment):
        scene = dark_room(self.SPHERES)
        scene["environment"].update(
            sky=dict.fromkeys(("zenith", "horizon", "ground"), self.SKY_LIGHT), **environment)
        return self.render(scene)

    def test_white_spheres_vanish_against_the_sky(self):
        self.assert_color(self.furnace(), srgb(self.SKY_LIGHT), within=2)

    def test_they_are_there_against_black(self):
        picture = self.furnace(sky_visible=False)
        self.assert_color(picture[0, 0], 0)
        for sphere in self.SPHERES:
            with self.subTest(sphere["material"]):
                x, y, _ = sphere["position"]
                self.assert_color(picture[pixel_at(x, y)], srgb(self.SKY_LIGHT), within=2)
