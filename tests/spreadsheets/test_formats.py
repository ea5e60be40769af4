import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.spreadsheets.number_formats import EPOCH_1904, builtin_format, number_value


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (20 / 3, "General", "6.666666667"),
        (123456789012, "General", "123456789012"),
        (0.00001, "General", "0.00001"),
        (-0.0, "General", "0"),
        (3, "@", "3"),
        (2.5, "0", "3"),
        (1.005, "0.00", "1.01"),
        (-0.001, "0.0", "0.0"),
        (0.5, "#.##", ".5"),
        (0.125, "0.0%", "12.5%"),
        (1234567.8, "#,##0", "1,234,568"),
        (1500, '0.0,"k"', "1.5k"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;\\−0;0", "−2"),
        (0, "+0;-0;0", "0"),
        (0, "0;-0;;@", ""),
        (-2, "0;@", "-2"),
        (-3, "#,##0_);[Red](#,##0)", "(3)"),
        (-3, '"$"0', "-$3"),
        (3, "0.00\\ [$€-40C]", "3.00 €"),
        (3, 'General" days"', "3 days"),
        (3, '0" d; m"', "3 d; m"),
        (1, '[=1]0" coin";0" coins"', "1 coin"),
        (2, '[=1]0" coin";0" coins"', "2 coins"),
        (1234, "00-00", "12-34"),
        (7, '"No. "000"/120"', "No. 007/120"),
        (12345, "0.00E+00", "1.23E+04"),
        (0.5, "# ?/?", "1/2"),
        (2.75, "# ??/??", "2 3/4"),
        (2, "# ?/?", "2"),
        (1.5, "?/4", "6/4"),
        (46024, "m/d", "1/2"),
        (46024, "dddd, mmmm d, yyyy", "Friday, January 2, 2026"),
        (46024, builtin_format(14), "2026-01-02"),
        (0.5625, "h:mm AM/PM", "1:30 PM"),
        (1.5, "[h]:mm:ss", "36:00:00"),
    ],
)
def test_a_number_as_its_format_shows_it(number, code, shown):
    assert number_value(number, code).text == shown


def test_dates_counted_from_1904():
    assert number_value(1, "yyyy-mm-dd", EPOCH_1904)[:3] == ("1904-01-02", "date", None)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.floats(), st.text('0#?.,%/ ;"\\[]<=1E+-dmyhs@_*', max_size=10))
def test_any_format_shows_any_number(number, code):
    value = number_value(number, code)
    assert value.kind != "number" or value.number == pytest.approx(number)
