from elevant import Mention
from elevant.resolvers.propagation import pass_entities_on

TEXT = "Marie Curie was a chemist.  She moved to Paris, and the chemist met her sister there."
CURIE = Mention(0, 11, "Q7186", confidence=0.9)


def added(text, *mentions):
    [new] = pass_entities_on([text], [mentions])
    return [(text[m.start : m.end], m.reference, m.confidence) for m in new]


def test_pronouns_and_descriptions_get_the_entity(spacy_model):
    assert added(TEXT, CURIE) == [(text, "Q7186", 0.9) for text in ("She", "the chemist", "her")]


def test_nil_and_unlinked_names_pass_nothing_on(spacy_model):
    assert added(TEXT, Mention(0, 11, None)) == added(TEXT) == []


def test_the_linkers_own_choice_stands_and_is_passed_on(spacy_model):
    text = "Marie Curie was a chemist. She moved. She stayed."
    own = Mention(27, 30, "Q1")
    assert added(text, CURIE, own) == [("She", "Q1", None)]


def test_a_name_that_the_linker_left_out_stays_out(spacy_model):
    assert added("Marie Curie won. Curie left.", CURIE) == []


def test_texts_without_words(spacy_model):
    assert pass_entities_on(["", " \n", TEXT], [[], [], []]) == [[], [], []]
