from wsdlib import remembering


def test_results_are_kept_until_there_are_too_many(monkeypatch):
    monkeypatch.setattr(remembering, "REMEMBERED", 4)
    calls = []

    @remembering.remembered
    def double(x):
        calls.append(x)
        return 2 * x

    assert [double(x) for x in (1, 2, 1, 3, 2)] == [2, 4, 2, 6, 4]
    assert calls == [1, 2, 3]
    assert [double(x) for x in range(100)] == list(range(0, 200, 2))
    assert double.cache_info().currsize <= 4
