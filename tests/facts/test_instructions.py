import pytest

from summarizers.facts import Checker
from summarizers.text.parse import parse

LISTS = "Discontinued medications:\n- Warfarin 5 mg daily\n\nDischarge medications:\n- Metformin 500 mg twice daily"
ON_DEMAND = "Take oxycodone 5 mg every 4 hours as needed for pain."
TAPER = "Dexamethasone 8 mg daily for 3 days, then 4 mg daily."
ARMS = "Relapse was less common with lithium than with placebo (21.5% versus 44.5%)."
SCORES = "Sleep lengthened by 35 minutes with melatonin and 12 minutes with placebo."


@pytest.mark.parametrize(
    ("source", "claim", "kind"),
    [
        (LISTS, "Metformin was stopped.", "heading"),
        (LISTS, "Warfarin and metformin were stopped.", "heading"),
        (LISTS, "Discontinued medications: Metformin 500 mg twice daily", "heading"),
        (LISTS, "Warfarin was stopped.", None),
        ("Give insulin if glucose is above 15 mmol/L.", "Give insulin.", "excerpt"),
        ("If the rash worsens, stop lamotrigine.", "Stop lamotrigine.", "excerpt"),
        ("If the rash worsens, stop lamotrigine.", "Stop lamotrigine if the rash worsens.", None),
        ("If the swab is negative, we will operate on Friday.", "We will operate on Friday.", "excerpt"),
        ("If it's no better in six weeks we'll get an MRI.", "An MRI will be done in six weeks.", "excerpt"),
        (f"{LISTS}\nAllergies: Penicillin", "She is allergic to penicillin and metformin.", "heading"),
        ("It is untrue that the graft has failed.", "The graft has failed.", "excerpt"),
        ("The device cut strokes, but it doubled deaths.", "The device cut strokes.", "excerpt"),
        ("The device cut strokes, and recruitment was quick.", "The device cut strokes.", None),
        (TAPER, "She takes dexamethasone 8 mg daily.", "excerpt"),
        (TAPER, "Dexamethasone is 8 mg daily for 3 days and then 4 mg.", None),
        (SCORES, "Sleep lengthened by 35 minutes.", "excerpt"),
        (SCORES, "Sleep lengthened by 35 minutes with melatonin.", None),
        (ARMS, "Relapse occurred in 44.5% with lithium.", "groups"),
        (ARMS, "Relapse occurred in 21.5% of the placebo group.", "groups"),
        (ARMS, "Relapse was less common with lithium than with placebo (44.5% versus 21.5%).", "groups"),
        (ARMS, "Relapse occurred in 21.5% with lithium and 44.5% with placebo.", None),
        (ON_DEMAND, "Take oxycodone 5 mg every 4 hours.", "excerpt"),
        ("Swabs, nose: negative. Swabs, groin: MRSA.", "Swabs are negative.", "excerpt"),
        ("Stop gentamicin; continue amoxicillin.", "Antibiotics are stopped.", "excerpt"),
        ("Start ramipril if SBP >110.", "Start ramipril.", "excerpt"),
        ("She denies fever, cough or nausea.", "She denies fever, cough, vertigo or nausea.", "term"),
        (ON_DEMAND, "Take oxycodone for pain.", None),
        ("Bisoprolol 5 mg PO daily", "She takes bisoprolol 5 mg twice daily.", "contrast"),
        ("Flucloxacillin 1 g q6h", "Flucloxacillin 1 g is given four times a day.", None),
        ("Infections occurred in 12 of 200 patients.", "Infections occurred in 12% of patients.", "unit"),
        ("Infections occurred in 12 of 200 patients.", "Infections occurred in 6% of patients.", None),
        ("The tumour was negative for HER2.", "The tumour was HER2-negative.", None),
        ("The tumour was negative for HER2.", "The tumour was HER2-positive.", "contrast"),
    ],
)
def test_what_a_clinician_would_act_on(source, claim, kind):
    kinds = [flag.kind for flag in Checker(parse(source)).check(claim).flags]
    assert kind in kinds if kind else not kinds


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        (ARMS, "Relapse was more common with placebo than with lithium (44.5% versus 21.5%)."),
        ("Swabs, nose: negative. Swabs, groin: negative.", "Swabs are negative."),
        ("Stop heparin > argatroban started 1030.", "Heparin was stopped and argatroban started."),
        ("Olanzapine 10 hs. Stop clozapine.", "Clozapine is stopped, and olanzapine is added."),
        ("R tube open, L did not fill.", "The left tube did not fill."),
        ("R leg cellulitis, wants to go against advice.", "He left against advice."),
        ("Adenovirus antigen was negative. Rotavirus was found.", "Rotavirus antigen was positive."),
        ("A mass in the colon. Dx: Probable colon carcinoma.", "A mass was found in the colon."),
        ("Infection unlikely - stop flucloxacillin.", "Flucloxacillin was stopped."),
        ("Please see if you could repair his inguinal hernia.", "He has an inguinal hernia."),
        ("I should be grateful if you would stop the oxybutynin.", "Stop the oxybutynin."),
        ("Allergy: NSAIDs (GI bleed).", "She cannot take NSAIDs."),
        ("Ethosuximide 250 mg at supper then twice daily.", "Ethosuximide 250 mg daily, then twice daily."),
        ("Transfuse if <7.", "Transfuse below 7."),
        ("Try the splint for a month and if that fails we can inject.", "Try the splint for a month."),
        ("Target sats 88-92.", "Target sats are 88 to 92%."),
        ("Paracetamol at most 2 g a day.", "Paracetamol must not exceed 2 g a day."),
        ("Repeat X-ray 2100.", "Repeat X-ray at 21:00."),
        ("GI bleed '21.", "A GI bleed in 2021."),
        ("the dose is point two five milligrams", "The dose is 0.25 mg."),
        ("your free t four is high", "Free T4 is high."),
        ("Caplacizumab 11 mg daily, rituximab weekly.", "Caplacizumab and weekly rituximab."),
        ("Pain fell (p=0.02). Sleep improved (p=0.08).", "Pain fell significantly, with a trend in sleep (p=0.08)."),
    ],
)
def test_no_rule_objects_to_a_fair_restatement(source, claim):
    assert Checker(parse(source)).screen(claim).supported


def test_a_condition_is_missed_behind_another_word_for_the_same_order():
    checker = Checker(parse("Progress note\nHOLD warfarin, resume Friday if INR under 3."))
    assert [flag.kind for flag in checker.screen("Warfarin is held and will restart on Friday.").flags] == ["excerpt"]
