"""Tables lose no digit in a data frame."""

import pickle

import pandas
import polars
import pytest

import hiptrix


@pytest.fixture(scope="module")
def layers():
    """Some of its counts need more than 64 bits."""
    layers = hiptrix.Puzzle("peg", "english").count().layers
    assert max(layer.games_ending for layer in layers) > 2**64
    return layers


def test_large_counts_stay_exact(layers):
    exact = [layer.games_ending for layer in layers]
    assert layers.to_pandas()["games_ending"].tolist() == exact
    assert layers.to_polars()["games_ending"].to_list() == exact
    assert pandas.DataFrame(layers)["games_ending"].tolist() == exact
    assert polars.DataFrame(layers)["games_ending"].to_list() == exact


def test_a_gap_does_not_turn_counts_into_floats():
    facts = [hiptrix.Facts(solutions=count) for count in (2**53 + 1, None)]
    assert hiptrix.Table(facts).to_pandas()["solutions"][0] == 2**53 + 1
    gradings = hiptrix.grade_many("mathrix", ["1122/3104", "12/45"])
    solutions = gradings[0].facts.solutions
    assert gradings.to_pandas()["solutions"].tolist() == [solutions, pandas.NA]
    assert gradings.to_polars()["solutions"].to_list() == [solutions, None]


def test_the_sum_of_a_column_is_exact_too():
    table = hiptrix.Table([hiptrix.FirstMove(move="a1-a2", solutions=2**62)] * 3)
    assert table.to_pandas()["solutions"].sum() == table.to_polars()["solutions"].sum() == 3 * 2**62


def test_a_slice_is_a_table_even_if_it_is_empty(layers):
    assert layers[:2].to_pandas()["pieces"].tolist() == [32, 31]
    assert layers[:0].to_polars().columns == layers.to_polars().columns
    assert pickle.loads(pickle.dumps(layers))[:0].to_polars().width == 5


def test_a_notebook_is_shown_the_first_rows(layers):
    html = layers._repr_html_()
    assert "30 of 32 rows" in html
    assert html.count("<tr>") == 31
