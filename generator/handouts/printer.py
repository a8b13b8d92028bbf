"""A set of handouts for one paper, blank or filled from a campaign."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from generator.handouts import typeset
from generator.handouts.contents import contents
from generator.handouts.party import characters
from generator.handouts.sheets import HANDOUTS
from rules_py import Campaign, systems


def print_set(
    edition: Mapping[str, Mapping[str, str]], paper: str, campaign: Campaign | None = None
) -> dict[str, bytes]:
    """The PDFs of each system in `edition`, by file name."""
    parties: dict[str, list[dict[str, Any]]] = {}
    if campaign:
        parties[campaign.view(players=True)["system"]] = characters(campaign)
    # Typst lets other threads run, so one handout is set while the next is gathered.
    with ThreadPoolExecutor() as pool:
        jobs = {}
        for handout in (one for one in HANDOUTS if one.system in edition):
            options = systems.load(handout.system).options().choose(edition[handout.system])
            said = contents(handout, options, parties.get(handout.system))
            jobs[handout.file(paper)] = pool.submit(typeset.pdf, handout, said, paper)
        return {name: job.result() for name, job in jobs.items()}
