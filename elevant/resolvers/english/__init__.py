"""The multigraph resolver's own rules. A user's rules file is written just like these."""

from elevant.resolvers.english import nouns, pronouns, speakers, vetoes
from elevant.resolvers.rules import Rule

RULES = [
    rule
    for module in (nouns, pronouns, speakers, vetoes)
    for rule in vars(module).values()
    if isinstance(rule, Rule)
]
