"""Where everyday language and the vocabularies disagree."""

from summarizers.knowledge.index import Kind
from summarizers.knowledge.spelling import term_key

# Vocabularies list these as acronyms, brands, elements or headings; in running text they are seldom that.
EVERYDAY = frozenset(
    term_key(
        """all was lead led can may has had are and the for not but his her its our who how now new old one two ten
        aid aids add age air arm art bad bed cap caps cat end eye fat fit gas get hip ice leg let man map men met net
        pan pen pet red rest set sit sits sad tab tap tip top toe use will with this that than then them they what
        when more most some same such time times today tonight plan plans best care case date dose face fact fast
        feel fine fish food form gold good hand head help home hope kind life like line long mass mean mild mind
        move near need next note open pace part past play plus rate real rise risk role safe side sign skin stop
        take test total trial unit water week well work year affect affects combined rating strain strains balance
        basis change choice complete control disease disorder effect factor family female finding focus group health
        impact indicator level luminal male method normal patient people period position process reagent recurrence
        relapse relief release report response result sample score solution stress study success support symptom
        syndrome therapy treatment value woman women death attack complication progression severe chronic acute
        bite falls fall cold drug drugs medication medicine placebo tablet capsule said hard bend buffer generic amber
        faint thyroid puberty snare cadaver soot"""
    ).split()
) | {term_key(phrase) for phrase in ("all clear", "clear eyes", "ears and nose", "eye drop")}

# Listed as medicines, but far more often measured, breathed or drunk.
SUBSTANCES = frozenset({
    "ethanol", "alcohols", "alcohol", "oxygen", "glucose", "calcium", "iron", "copper", "urea", "hydrogen", "creatine",
    "caffeine", "nicotine",
    "cholesterol", "potassium", "magnesium", "carbon dioxide", "hemoglobin", "creatinine",
    "collagen", "lactic acid",
})  # fmt: skip

# Lay, British and bedside terms that the packaged lists lack, by the name of their concept there.
EXTRA_TERMS: dict[Kind, dict[str, str]] = {
    "disease": {
        "abdominal pain": "belly pain, stomach ache, stomach pain, tummy pain, tummy ache",
        "acute kidney injury": "AKI",
        "alopecia": "hair loss",
        "anorexia": "loss of appetite, poor appetite",
        "anxiety": "anxious",
        "arthralgia": "joint pain, painful joints, aching joints, joint ache, sore joints",
        "atrial fibrillation": "AF, afib, a fib",
        "candidiasis, oral": "oral thrush",
        "cerebral hemorrhage": "brain bleed",
        "contusions": "bruising",
        "coronary artery disease": "CAD",
        "deglutition disorders": "difficulty swallowing, trouble swallowing",
        "depression": "depressed mood, low mood",
        "diabetes mellitus": "diabetes, diabetic",
        "diabetes mellitus, type 1": "T1DM, type one diabetes, type i diabetes",
        "diabetes mellitus, type 2": "T2DM, type two diabetes",
        "diarrhea": "loose stools",
        "dizziness": "dizzy, lightheaded, giddiness",
        "dyspnea": "short of breath, breathless, difficulty breathing, trouble breathing, SOB",
        "dysuria": "painful urination",
        "edema": "swelling, swollen",
        "epistaxis": "nosebleed",
        "erythema": "redness",
        "fatigue": "tiredness, tired",
        "fever": "febrile, feverish, high temperature",
        "fractures, bone": "fracture, broken bone",
        "gastroesophageal reflux": "acid reflux, GORD",
        "heart failure": "CHF",
        "hematemesis": "vomiting blood",
        "hematuria": "blood in the urine, blood in his urine, blood in her urine, blood in urine",
        "hemoptysis": "coughing up blood, coughed up blood",
        "hemorrhage": "bleed",
        "hypercholesterolemia": "high cholesterol, raised cholesterol",
        "hyperglycemia": "high blood sugar, high blood glucose",
        "hyperkalemia": "high potassium",
        "hypertension": "HTN, hypertensive, raised blood pressure, elevated blood pressure",
        "hyperthyroidism": "overactive thyroid",
        "hypoglycemia": "low blood sugar, low blood glucose",
        "hypokalemia": "low potassium",
        "hyponatremia": "low sodium",
        "hypotension": "hypotensive",
        "hypothyroidism": "underactive thyroid",
        "kidney calculi": "renal stone",
        "myalgia": "muscle ache, aching muscles",
        "myocardial infarction": "MI",
        "nausea": "nauseous, nauseated",
        "palpitations": "racing heart",
        "paresthesia": "tingling, pins and needles",
        "pharyngitis": "sore throat",
        "pneumothorax": "collapsed lung",
        "pruritus": "itch, itchy, itchiness",
        "renal insufficiency, chronic": "CKD",
        "sleep initiation and maintenance disorders": "trouble sleeping, difficulty sleeping",
        "sleepiness": "drowsiness, drowsy",
        "syncope": "fainted, faints, passed out",
        "tachycardia": "fast heart rate, rapid heart rate, fast heartbeat, rapid heartbeat",
        "bradycardia": "slow heart rate, slow heartbeat",
        "thrombocytopenia": "low platelets, low platelet count",
        "thrombosis": "blood clot, clot",
        "tinnitus": "ringing in the ears",
        "urinary tract infections": "UTI, urine infection",
        "venous thrombosis": "DVT",
        "xerostomia": "dry mouth",
    },
    "drug": {
        "co-amoxiclav": "augmentin, amoxicillin clavulanate, amoxicillin clavulanic acid",
        "epinephrine": "adrenaline, epipen",
        "furosemide": "frusemide",
        "nitroglycerin": "glyceryl trinitrate, GTN",
        "norethindrone": "norethisterone",
        "oxycodone and acetaminophen": "percocet",
        "vitamin d": "vit d",
    },
}
