"""What tells English at a glance, and what other languages are called in it."""

from qgen_core.english.word_lists import word_set

# Frequent in English, and rare in its neighbours.
TELLING_WORDS = word_set("""
    about after again all and any are around back be because been before between but by can could day did does
    down each every first from get go going good got had has have her here him his how if into it its just
    know like little ll look make many more most much new not now of off one only other our out over people
    really right said same see she should some something still such take than thank that the their them then
    there these they thing think this those through time two up very way well went were what when where which
    while who why with would yeah yes you your
""")

_NAMES = """
    ar Arabic bg Bulgarian bn Bengali ca Catalan cs Czech da Danish de German el Greek es Spanish fa Persian
    fi Finnish fr French he Hebrew hi Hindi hr Croatian hu Hungarian id Indonesian it Italian ja Japanese
    ko Korean nl Dutch no Norwegian pl Polish pt Portuguese ro Romanian ru Russian sk Slovak sv Swedish
    sw Swahili th Thai tl Filipino tr Turkish uk Ukrainian ur Urdu vi Vietnamese zh Chinese
""".split()
LANGUAGE_NAMES = dict(zip(_NAMES[::2], _NAMES[1::2], strict=True))
