"""The SVG that pnp draws. Whatever isn't listed here is reported, so nothing is lost unseen."""

import re
from functools import lru_cache

from pnp.svg.measures import NUMBER


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TEXT_ELEMENTS = _words("text tspan textPath flowRoot flowPara flowSpan flowDiv flowLine")
SHAPES = _words("path rect circle ellipse line polyline polygon")
# These are drawn only where something refers to them.
DEFINITIONS = _words(
    "defs symbol clipPath mask marker pattern filter linearGradient radialGradient meshgradient "
    "meshGradient hatch solidColor solidcolor font"
)
WITHOUT_EFFECT = _words("title desc metadata style view cursor color-profile font-face")
ELEMENTS = (TEXT_ELEMENTS | SHAPES) | _words(
    """
    svg g use symbol switch a image foreignObject clipPath mask marker pattern linearGradient
    radialGradient stop meshgradient meshGradient filter feBlend feColorMatrix feComponentTransfer
    feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap feDistantLight feDropShadow
    feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge feMergeNode feMorphology
    feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence
    """
)
LENGTHS = _words(
    """
    x y width height cx cy r rx ry x1 y1 x2 y2 fx fy fr dx dy offset stroke-width stroke-dasharray
    stroke-dashoffset stroke-miterlimit opacity fill-opacity stroke-opacity stop-opacity
    flood-opacity letter-spacing word-spacing line-height inline-size shape-padding startOffset
    textLength refX refY markerWidth markerHeight pathLength
    """
)
_ANY_VALUE = _words(
    """
    d points transform viewBox preserveAspectRatio href fill-rule clip-rule stroke-linecap display
    visibility overflow paint-order isolation mask-type gradientUnits gradientTransform spreadMethod
    patternUnits patternContentUnits patternTransform clipPathUnits maskUnits maskContentUnits
    markerUnits orient filterUnits primitiveUnits color-interpolation-filters in in2 result mode
    type values operator k1 k2 k3 k4 order kernelMatrix divisor bias targetX targetY edgeMode
    preserveAlpha surfaceScale diffuseConstant specularConstant specularExponent scale z
    xChannelSelector yChannelSelector azimuth elevation pointsAtX pointsAtY pointsAtZ
    limitingConeAngle tableValues slope intercept amplitude exponent stdDeviation radius
    baseFrequency numOctaves seed stitchTiles rotate lengthAdjust systemLanguage requiredFeatures
    requiredExtensions font-family font-weight font-style font-kerning text-anchor text-align
    text-decoration text-decoration-line white-space dominant-baseline alignment-baseline
    baseline-shift writing-mode unicode-bidi
    """
)
_IGNORED = re.compile(
    r"""id|class|version|baseProfile|role|lang|name|target|title|alt|tabindex|focusable|cursor
    |space|zoomAndPan|externalResourcesRequired|content(?:Script|Style)Type|filterRes|enable-background
    |pointer-events|(?:\w+-)?user-select|solid-(?:color|opacity)|\w+-rendering|color-profile
    |text-decoration-(?:color|style)|font-optical-sizing|max-width|vertical-align|transition.*
    |(?:data|aria|inkscape)-.*|on[a-z]+|\{.*""",
    re.VERBOSE,
)
_TEXT_PROPERTY = re.compile(r"font|text|line-|white-|word-|letter-|shape-(?!rend)|direction|glyph")
_NEUTRAL = _words("none normal auto inherit initial unset 0 0px 0% mixed ltr sRGB srgb baseline")
_LOCAL_LINK = r"""url\(\s*["']?#[^)]*\)"""
_LENGTH = rf"(?:[\s,]*+(?>{NUMBER})(?:px|pt|pc|mm|cm|in|em|ex|%)?)*\s*"
_FILTERS = "blur|drop-shadow|brightness|contrast|grayscale|hue-rotate|invert|opacity|saturate|sepia"
_VALUES = {
    name: re.compile(pattern)
    for names, pattern in {
        " ".join(LENGTHS): _LENGTH,
        "clip-path mask marker-start marker-mid marker-end shape-inside": _LOCAL_LINK,
        "filter": rf"(?:(?:{_LOCAL_LINK}|(?:{_FILTERS})\((?:[^()]|rgba?\([^()]*\))*\))\s*)+",
        "font-size": rf"{_LENGTH}|medium|(?:xx?-)?(?:small|large)|smaller|larger",
        "text-transform": "uppercase|lowercase",
        "stroke-linejoin": "miter|round|bevel",
        "vector-effect": "non-scaling-stroke",
        "mix-blend-mode": "multiply|screen|overlay|darken|lighten|color(?:-dodge|-burn)?|hue"
        "|(?:hard|soft)-light|difference|exclusion|saturation|luminosity",
        "font-variation-settings": r"""(?:\s*["'](?:wght|opsz)["']\s*[\d.]+,?)+""",
    }.items()
    for name in names.split()
}


def is_text_property(name: str) -> bool:
    return bool(_TEXT_PROPERTY.match(name))


@lru_cache(maxsize=1024)
def needs_checking(name: str) -> bool:
    return name not in _ANY_VALUE and not _IGNORED.fullmatch(name)


@lru_cache(maxsize=8192)
def is_supported(name: str, value: str) -> bool:
    """Whether an attribute or a property with this value is drawn, or changes nothing."""
    if not needs_checking(name):
        return "var(" not in value
    value = value.strip()
    return value in _NEUTRAL or (name in _VALUES and bool(_VALUES[name].fullmatch(value)))
