from elvis.apps.prefit import bundled_wordings


def test_the_bundled_models_are_those_of_todays_grammars():
    """If this fails, run `python -m elvis.apps.prefit`, and commit what it changes."""
    for wording, folder in bundled_wordings():
        assert wording.model.folder.parent == folder
