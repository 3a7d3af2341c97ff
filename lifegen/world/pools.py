"""Values that are the same in every region. Firms, buildings and products are invented."""

from lifegen.world.regions import listed

MONTHS = listed("January, February, March, April, May, June, July, August, September, October, November, December")

# A story uses a stem once, so the stem alone names the firm.
STEMS = listed(
    "Brindlewick, Halvorne, Quillmere, Tarnbeck, Oskerly, Vantorra, Merrowgate, Caldrith, Fennimark, Zelquist, "
    "Ardwyne, Pellacott, Norrimont, Thessick, Ulverane, Corvanta, Dellmarsh, Ibbersley, Jessamere, Kestrow, "
    "Lunmoor, Marrowby, Nethervane, Orrivale, Prestlow, Quenmore, Rothwyn, Selvaro, Tolbrae, Umberlin, Veldross, "
    "Wexmarrow, Yarrowden, Zennick, Alderquay, Belmarrow, Crestolin, Dunvarra, Elsmarch, Farrowmead, Glenvarro, "
    "Hestrell, Invermoss, Jorvale, Kelderby, Larkwyn, Mossgarth, Nuvellin, Ostrelle, Pinderlow, Ravensyke, Sollimar, "
    "Trevanick, Uxmere, Vellacourt, Winterbray, Axleworth, Borrowfen, Cindervale, Drummary, Emberlow, Foxmarrow, "
    "Gavenport, Harrowlin, Istervale, Juniperry, Kirrowan, Lowenmark, Mirravane, Northwyn, Ombersey, Pavellon, "
    "Quarrowby, Rillmont, Stavenby, Tindermoor, Urlanda, Varnhollow, Wrayburne, Yelverin, Ashkerry, Brammerly, "
    "Colverane, Dravenna, Eskermoor, Fallowick, Grenmarsh, Hollinvar, Ivermere, Jarrowfield, Korvessa, Lindaroo, "
    "Maltravin, Nessworth, Orlavane, Penhallick, Rookmere, Sarnwick, Tessaval, Wildermouth"
)
TRADES = listed(
    "Logistics, Analytics, Foods, Health, Insurance, Media, Energy, Systems, Textiles, Robotics, Publishing, "
    "Instruments, Freight, Software, Packaging, Labs"
)
GYMS = listed("Fitness, Athletic, Leisure Club, Sports Club, Strength Studio")
BANKS = listed("Bank, Mutual, Savings, Credit Union")
NETWORKS = listed("Fibre, Broadband, Telecom, Connect")
VETS = listed("Vets, Animal Clinic, Veterinary Centre")
BUILDINGS = listed("House, Court, Tower, Plaza, Works, Place")
HOTELS = listed("Hotel, Lodge, Suites, Inn")

# Each ladder climbs, so that every change of title is a promotion.
LADDERS = (
    listed("junior analyst, associate analyst, senior analyst, lead analyst, principal analyst, head of analytics, "
           "analytics director, chief data officer"),
    listed("junior designer, associate designer, senior designer, lead designer, principal designer, head of design, "
           "design director, chief design officer"),
    listed("junior engineer, associate engineer, senior engineer, staff engineer, principal engineer, "
           "head of engineering, engineering director, chief technology officer"),
    listed("junior planner, associate planner, senior planner, lead planner, principal planner, head of planning, "
           "planning director, chief operating officer"),
    listed("junior researcher, associate researcher, senior researcher, lead researcher, principal researcher, "
           "head of research, research director, chief research officer"),
)  # fmt: skip
TEAMS = listed(
    "Procurement, Forecasting, Partnerships, Compliance, Fulfilment, Localisation, Treasury, Licensing, "
    "Sustainability, Integrations, Merchandising, Underwriting, Enablement, Governance"
)
WORK_PATTERNS = listed("early shifts, late shifts, flexible hours, four-day weeks, split shifts, standard office hours")
MEETING_TIMES = listed("7am, 8am, 9am, 10am, 11am, 2pm, 3pm, 4pm, 5pm")

DIETS = listed("vegan, vegetarian, pescatarian, flexitarian, keto, paleo, macrobiotic")
FOOD_ALLERGIES = listed("peanuts, shellfish, sesame, kiwi, walnuts, soya, mustard, buckwheat, cashews, hazelnuts")
OTHER_ALLERGIES = listed("penicillin, latex, bee stings, nickel, ibuprofen, aspirin")
BLOOD_TYPES = tuple(f"{group} {sign}" for group in ("A", "B", "AB", "O") for sign in ("positive", "negative"))
SHOE_SIZES = tuple(f"EU {size}" for size in range(37, 46))
HOT_DRINKS = listed("rooibos, espresso, matcha, oolong, chamomile, Earl Grey, yerba mate, lapsang souchong, Darjeeling")
MUSIC = listed("bluegrass, reggae, techno, opera, flamenco, Afrobeat, heavy metal, bossa nova, ska, gospel")
FONTS = listed("Garamond, Helvetica, Verdana, Baskerville, Palatino, Futura, Calibri, Bodoni, Trebuchet")
NOTES_APPS = listed("Jotwick, Scribbet, Quillpad, Leaflo, Margino, Inkroost, Foliary, Memberry, Nibnote, Pagewren")
GOALS = listed(
    "a nursing degree, a pilot's licence, a diploma in translation, a doctorate in history, a teaching certificate, "
    "a law degree, an accountancy qualification, a master's in ecology, a diploma in counselling, "
    "an electrician's licence"
)
PET_NAMES = listed(
    "Tibbs, Zuzu, Pickwick, Bixby, Wobbins, Miffin, Juno, Kipling, Nimbo, Orlo, Fitzroy, Tolly, Banjax, Moppy"
)
MARITAL_STATUSES = listed("single, in a relationship, engaged, married")

# The days within which each has surely passed. They are generous, since a check must not fail a cautious memory.
ILLNESS_DAYS = {
    "headache": 14, "head cold": 30, "sore throat": 30, "stomach bug": 21, "stiff neck": 30, "cough": 45,
    "pulled muscle": 60, "sprained ankle": 75,
}  # fmt: skip
OUTAGES = listed("power cut, broadband outage, water outage, gas outage")
DELAYS = listed("train delay, flight delay, coach delay, ferry delay")
TASKS = listed(
    "return the library books, send off the tax form, post the raffle stubs, collect the dry cleaning, "
    "renew the museum pass, enter the photo competition, send back the faulty headphones, "
    "pick up the framed print, claim the toaster refund, hand in the borrowed projector"
)
APPOINTMENTS = listed(
    "eye test, dental check-up, hearing test, passport interview, suit fitting, haircut, portrait sitting, "
    "vaccination appointment"
)
VISA_COUNTRIES = listed("Vietnam, Egypt, Cambodia, Uzbekistan, Ethiopia, Nepal, Laos, Madagascar, Sri Lanka, Oman")
