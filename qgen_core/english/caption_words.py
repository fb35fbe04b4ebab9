"""The word lists behind the cleaning of captions and their splitting into sentences."""

from qgen_core.english.word_lists import word_set

# Stems of the words with which captioners describe sounds and voices.
SOUND_STEMS = word_set("""
    alarm applaud applause audience bang bark beep bell bleep blow boo breath buzz chant chatter cheer chim
    chirp chuckl clap clapp clatter clear click cough crash creak cri crosstalk crowd cry ding drum echo
    exclaim exhal explosion fad fanfare footstep foreign gasp giggl groan growl grunt gulp gunfire gunshot
    honk howl humm inaudible indistinct indistinctly inhal instrumental jingl knock laugh laughter meow moan
    mumbl murmur music mutter narrat narrator noise o.s offscreen pant paus play ring roar rumbl rustl scoff
    scream screech shout sigh silence sing siren slam sneez sniff sniffl snor snort sob sobb sound speak
    splash squeak squeal stammer static stutter thud thunder unintelligible v.o voice voiceover wail whimper
    whirr whisper whistl whoosh yawn yell
""")

# Words that open an aside or an answer, and never a label.
ASIDE_OPENERS = word_set("""
    about after also although and as at because before but by e.g especially even for from hello hi how i.e
    if including just like maybe no not of off ok okay on or perhaps please see so sorry such than thanks
    that though to unless what when where which who why with without yeah yes
""")
# A label says what someone does, "(goes out)"; these open what they say, "(Go on)".
EXCLAIMED = word_set("come don get go hang hey hold hurry let listen look never oh thank wait watch well wow")
SHORT_ANSWERS = word_set("""
    absolutely always bye certainly definitely exactly fine good goodbye great later me nope nothing often
    pardon perfect possibly probably really sometimes sure usually yep
""")
PERSONAL_WORDS = word_set("i me my we us our you your it is are was were")

# Words that a speaker says before a colon: anyone, someone telling their week, and a teacher of English.
ANNOUNCERS = word_set("""
    action actually advice again ahead also answer attention bonus breaking careful caution challenge
    chapter clue coming conclusion correction danger day definition disclaimer episode example examples
    exercise fact fifth finally first firstly five four fourth goal hint homework idea imagine important
    ingredients instead last lastly lesson level listen look meaning method myth news next note notice now
    number okay one option part phase plan plus point problem ps question reason recap remember reminder
    repeat result rule say second secondly secret seriously solution source spoiler stage step summary task
    test think third three tip today tomorrow tonight translation two unit up update verdict wait warning
    watch week well yesterday

    monday tuesday wednesday thursday friday saturday sunday morning afternoon evening

    active adjective adverb affirmative american british comparative correct countable do don't don’t false
    formal future incorrect informal infinitive negative noun opposite passive past plural positive present
    pronunciation right singular spelling superlative synonym true uncountable verb wrong
""")
ROLES = word_set("""
    a all announcer audience b both boy boys caller child children crowd customer dad doctor dr everyone
    father female girl girls guest host instructor interviewee interviewer kids male man men moderator mother
    mr mrs ms mum narrator officer presenter prof professor q reporter speaker student students teacher
    together voice voiceover waiter woman women
""")
# Where a speaker is: "man on radio".
WHEREABOUTS = word_set("at from in on outside over through with")
NAME_PARTICLES = word_set("al bin da de del der di du la le van von")

# A full stop after one of these never ends a sentence...
TITLES = word_set("""
    approx capt cf col cpl dr e.g fr gen gov hon i.e lt messrs mr mrs ms mt mx pres prof rev sen sgt v vs
""")
# ...and after one of these, only where the next word plainly opens one.
ABBREVIATIONS = word_set("""
    al apr assn aug ave blvd bros co corp dec dept est etc feb ft govt hr hrs inc jan jr jul jun lb lbs ltd
    min nov oct oz ph.d rd sep sept sq sr st tbsp tsp
""")
BEFORE_NUMBERS = word_set("art ca ch ex fig no nos p pp vol")

# With a capital, these open a sentence, since they are not names.
SENTENCE_OPENERS = word_set("""
    a actually after all also although an and another any anyway are as at because before both but by can
    could did do does don each even every everyone everything finally first for from had has have he hello
    her here hey hi his how however if imagine in is it its just let like look many maybe meanwhile most my
    never next no nobody not nothing now of oh ok okay on once one only or our people perhaps please
    remember she should since so some someone sometimes still thank thanks that the their then there these
    they this those though to today was we welcome well were what when where which while who why with would
    yeah yes yet you your
""")
# A sentence seldom ends on one of these.
UNFINISHED = word_set("""
    a an and are as at because between but by called for from if in into is its my named of on or our than
    that the their to very was were which whose with your
""")
JOINERS = word_set("and as at because but by for from in of on or so than that to when which who with")
# How well each word opens a clause.
CLAUSE_OPENERS = {
    **dict.fromkeys(word_set("but so because although however whereas"), 3),
    **dict.fromkeys(word_set("and or while which unless until when where if then since though"), 2),
    **dict.fromkeys(word_set("who that as after before"), 1),
}
SUBJECTS = word_set("i you he she it we they there this that")
