"""`demo` in a workspace that is in use."""

from elevant.sample import load_sample
from support import marked


def test_a_second_demo_changes_nothing(sample):
    before = sample.path.read_bytes()
    assert load_sample(sample).path == sample.path
    assert sample.path.read_bytes() == before


def test_it_leaves_a_benchmark_of_the_users_that_has_the_samples_name(sample):
    sample.remove_benchmark("sample", with_experiments=True)
    sample.add_benchmark("sample", [marked("{Ohio|Q3} won.")])
    assert load_sample(sample).path.name == "elevant-demo.duckdb"
    assert sample.query("SELECT text FROM articles WHERE benchmark = 'sample'").rows == [
        ("Ohio won.",)
    ]


def test_it_leaves_a_workspace_whose_kb_began_as_the_samples(sample, tmp_path):
    sample.export_kb(tmp_path / "kb")
    sample.add_benchmark("mine", [marked("{Ohio|Q3} won.")])
    sample.load_kb(tmp_path / "kb")
    before = sample.path.read_bytes()
    assert load_sample(sample).path.name == "elevant-demo.duckdb"
    assert sample.path.read_bytes() == before


def test_it_leaves_an_experiment_of_the_users_that_has_a_name_of_the_samples(sample):
    sample.link("oracle", benchmark="sample", name="prior", replace=True)
    before = sample.path.read_bytes()
    assert load_sample(sample).path.name == "elevant-demo.duckdb"
    assert sample.path.read_bytes() == before


def test_the_samples_kb_is_a_caveat_on_a_benchmark_that_only_has_its_name(sample):
    sample.remove_benchmark("sample", with_experiments=True)
    articles = [marked("{Ohio|Q1397} won.")]
    sample.add_benchmark("sample", articles)
    sample.add_experiment("run", articles, benchmark="sample")
    assert sample.query("SELECT kind FROM caveats").rows == [("thin_kb",)]
