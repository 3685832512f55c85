"""The formulas of Khronos's material extensions, in their own terms and units."""
import math

import numpy

XYZ_TO_RGB = numpy.array([[3.2404542, -1.5371385, -0.4985314],
                          [-0.9692660, 1.8760108, 0.0415560],
                          [0.0556434, -0.2040259, 1.0572252]])


def unit(vector):
    return numpy.array(vector) / numpy.linalg.norm(vector)


def schlick(f0, cosine, f90=1):
    return f0 + (f90 - f0) * (1 - abs(cosine)) ** 5


def reflectance(ior, other=1):
    return ((ior - other) / (ior + other)) ** 2


def microfacets(to_light, to_eye, alpha, alpha_along_x=None):
    """GGX's D times V. The directions are in a frame whose Z is the normal."""
    alphas = numpy.array([alpha_along_x or alpha, alpha, 1])
    half = unit(to_light + to_eye)
    distribution = 1 / (math.pi * alphas.prod() * ((half / alphas) ** 2).sum() ** 2)
    visibility = 1
    for direction in (to_light, to_eye):
        visibility /= direction[2] + numpy.linalg.norm(direction * alphas)
    return distribution * visibility


def sheen_lambda(cosine, alpha):
    share = (1 - alpha) ** 2
    a, b, c, d, e = (numpy.array([21.5473, 3.82987, 0.19823, -1.97760, -4.32054]) * (1 - share) +
                     numpy.array([25.3245, 3.32435, 0.16801, -1.27393, -4.85967]) * share)

    def curve(x):
        return a / (1 + b * x ** c) + d * x + e

    return numpy.exp(numpy.where(cosine < 0.5, curve(cosine), 2 * curve(0.5) - curve(1 - cosine)))


def sheen_brdf(to_light, to_eye, roughness):
    """`to_light` may be many directions."""
    alpha = roughness ** 2
    half = to_light + to_eye
    sine2 = 1 - half[..., 2] ** 2 / (half ** 2).sum(axis=-1)
    distribution = (2 + 1 / alpha) * sine2 ** (0.5 / alpha) / (2 * math.pi)
    cos_light, cos_eye = to_light[..., 2], to_eye[2]
    masking = 1 + sheen_lambda(cos_light, alpha) + sheen_lambda(cos_eye, alpha)
    return distribution / (4 * masking * cos_light * cos_eye)


def sheen_albedo(direction, roughness):
    """The integral of the lobe, which the extension keeps in a table."""
    steps = (numpy.arange(200) + 0.5) / 200
    up, turn = numpy.meshgrid(steps, 2 * math.pi * steps)
    out = numpy.sqrt(1 - up ** 2)
    others = numpy.dstack([out * numpy.cos(turn), out * numpy.sin(turn), up])
    return (sheen_brdf(others, direction, roughness) * up).mean() * 2 * math.pi


def film_sensitivity(nanometres, shift):
    phase = 2 * math.pi * nanometres * 1e-9
    height = numpy.array([5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14])
    middle = numpy.array([1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6])
    variance = numpy.array([4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9])
    x, y, z, more_x = (height * numpy.sqrt(2 * math.pi * variance) *
                       numpy.cos(middle * phase + [*shift, shift[0]]) *
                       numpy.exp(-variance * phase ** 2))
    return XYZ_TO_RGB @ [x + more_x, y, z] / 1.0685e-7


def film_fresnel(film_ior, nanometres, f0, cosine):
    cosine_inside = math.sqrt(1 - (1 - cosine ** 2) / film_ior ** 2)
    base_ior = (1 + numpy.sqrt(f0)) / (1 - numpy.sqrt(f0))
    r12 = schlick(reflectance(film_ior), cosine)
    r23 = schlick(reflectance(base_ior, film_ior), cosine_inside)
    shift = math.pi + numpy.where(base_ior < film_ior, math.pi, 0)
    path_difference = 2 * film_ior * nanometres * cosine_inside
    from_below = (1 - r12) ** 2 * r23 / (1 - r12 * r23)
    total = r12 + from_below
    for order in (1, 2):
        amplitude = (from_below - (1 - r12)) * numpy.sqrt(r12 * r23) ** order
        total = total + 2 * amplitude * film_sensitivity(order * path_difference, order * shift)
    return numpy.maximum(total, 0)
