"""Warn of art that doesn't fill a factory's bleed, by the proof's own check."""

from collections.abc import Iterable
from dataclasses import replace

from pnp.faces import Face
from pnp.findings import Finding, make_finding
from pnp.proof.bleed import check_bleed
from pnp.proof.model import origin_of
from pnp.proof.sampling import ColorSampler
from pnp.proof.settings import ProofSettings
from pnp.proof.text_layers import split_text_layers


def find_short_bleeds(faces: Iterable[Face], bleed: float) -> list[Finding]:
    settings, sampler = ProofSettings().model_copy(update={"bleed": bleed}), ColorSampler()
    layers = (split_text_layers(replace(f, bleed=bleed), settings) for f in dict.fromkeys(faces))
    pending = [finish for each in layers for finish in check_bleed(each, settings, sampler)]
    sampler.render()
    results = (result for finish in pending for result in finish())
    return list(dict.fromkeys(make_finding(r.code, r.message, origin_of(r.item)) for r in results))
