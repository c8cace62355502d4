"""The coreference document, in real Chromium."""

from playwright.sync_api import expect

from browsing import MARKUP

# Each arrow's mentions, its label, and whether its two ends touch them.
ARROWS = """all => all.map((arrow) => {
    const path = arrow.querySelector("path");
    const origin = path.ownerSVGElement.getBoundingClientRect();
    const touches = (id, length) => {
        const box = document.getElementById(`mention-${id}`).getClientRects()[0];
        const point = path.getPointAtLength(length);
        const [x, y] = [origin.left + point.x, origin.top + point.y];
        return x > box.left - 1 && x < box.right + 1 && y > box.top - 1 && y < box.bottom + 1;
    };
    const { anaphor, antecedent } = arrow.dataset;
    const isAttached = touches(anaphor, 0) && touches(antecedent, path.getTotalLength());
    return [Number(anaphor), Number(antecedent), arrow.textContent, isAttached];
})"""
DOCUMENT = "GUM_bio_byron"


def arrows(tab):
    tab.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return tab.eval_on_selector_all("#arrows g:not(.link)", ARROWS)


def errors(site, condition):
    return site.workspace.query(
        "SELECT anaphor_id, antecedent_id, concat_ws(': ', anaphor_type || '-' || antecedent_type, "
        "nullif(array_to_string(rules, ', '), '')), true "
        f"FROM coref_errors WHERE article_id = '{DOCUMENT}' AND {condition} ORDER BY anaphor_start"
    ).rows


def test_the_arrows_of_an_entity_and_of_a_category_are_the_errors(tab, ontogum_site):
    tab.goto(f"{ontogum_site.url}/-/coreference")
    tab.get_by_role("link", name="multigraph").click()
    tab.get_by_role("link", name=DOCUMENT).click()
    expect(tab.locator("h1")).to_have_text(DOCUMENT)
    assert arrows(tab) == []

    entity = tab.locator("#key-entities button:has(.stops:not(:empty))").first
    entity.click()
    number = entity.get_attribute("data-entity").removeprefix("key-")
    expected = errors(ontogum_site, f"kind = 'recall' AND cluster_no = {number}")
    assert sorted(map(tuple, arrows(tab))) == sorted(expected) != []

    tab.click("button[data-kind=precision][data-category]")
    pair = tab.get_attribute("button[aria-pressed=true]", "data-category")
    is_pair = f"anaphor_type || '-' || antecedent_type = '{pair}'"
    expected = errors(ontogum_site, f"kind = 'precision' AND {is_pair}")
    assert len(expected) > 1
    for width in (1440, 1000, 400):
        tab.set_viewport_size({"width": width, "height": 900})
        assert sorted(map(tuple, arrows(tab))) == sorted(expected)

    tab.keyboard.press("j")
    tab.reload()
    assert sorted(map(tuple, arrows(tab))) == sorted(expected)
    anaphor, _, label, _ = expected[0]
    expect(tab.locator(".current")).to_have_id(f"mention-{anaphor}")
    for rule in label.partition(": ")[2].split(", "):
        expect(tab.locator("#tooltip")).to_contain_text(rule)


def test_from_a_count_to_an_error_in_its_document(tab, ontogum_site):
    tab.goto(f"{ontogum_site.url}/-/coreference?columns=recall.PRO")
    tab.click("#results td a")
    line = tab.locator("#links tbody tr").nth(5)
    error = line.get_attribute("data-error")
    line.locator("a").first.click()
    expect(tab.locator(".current")).to_have_id(f"mention-{error}")
    expect(tab.locator(".current")).to_be_in_viewport()
    expect(tab.locator("#arrows .active")).to_have_attribute("data-anaphor", error)


def test_a_system_entity_shows_the_rules_of_its_right_links_too(tab, lab_site):
    tab.goto(f"{lab_site.url}/-/document?benchmark=sample-coref&experiment=multigraph")
    entity = tab.locator("#response-entities button").first
    entity.click()
    links = lab_site.workspace.query(
        "SELECT mention_id, array_to_string(link_rules, ', ') FROM coref_mentions "
        "WHERE experiment = 'multigraph' AND 'response-' || cluster_no = ? AND side = 'response' "
        "AND linked_to IS NOT NULL",
        [entity.get_attribute("data-entity")],
    ).rows
    drawn = tab.eval_on_selector_all("#arrows g", ARROWS)
    assert {(row[0], row[2].rpartition(": ")[2]) for row in drawn} == set(links) != set()


def test_markup_in_a_document_stays_text(tab, lab_site):
    tab.goto(f"{lab_site.url}/-/document?benchmark=clusters&experiment=a&kind=recall")
    tab.keyboard.press("j")
    expect(tab.locator("#tooltip")).to_contain_text(MARKUP)
    expect(tab.locator(".sentence")).to_have_text(" ".join([MARKUP] * 5))
    assert tab.locator("blink").count() == 0
