"""A seeded slice of the fuzzer."""

import pytest
from fuzzing import CHECKS, as_notebook, fault_in, faults


@pytest.mark.parametrize("target", CHECKS)
def test_no_exception_and_no_wrong_position(target, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert faults(target, range(300)) == {}


@pytest.mark.parametrize("text", ["\\input{\ud800}", "{{< include \0 >}}"], ids=["half", "nul"])
def test_an_include_whose_name_no_file_can_have(text):
    assert fault_in("notebook", as_notebook(text)) is None
