"""Replies that are easy to misread, by kind. Model-written and model-labelled; the grader was tuned on them."""

import pytest

import lifegen
from lifegen.scoring.replies.visible import final_answer


def probe(question, answer, *traps, kind="current", aliases=(), trap="stale"):
    listed = [{"value": value, "kind": trap} for value in traps]
    return {"kind": kind, "question": question, "answer": answer, "aliases": list(aliases), "traps": listed}


CITY = probe("Which city do I live in?", "Tartu", "Riga")
THEN = probe("Where did I live on 9 February 2027?", "Riga", "Tartu", kind="historical", trap="later")
FIRM = probe("Who is my employer?", "Oskerly Textiles", "Dravik Marine", aliases=["Oskerly"])
BANK = probe("Which bank do I use?", "Tarnbeck Mutual", "Zennick Bank", aliases=["Tarnbeck"])
NAMED = probe("Today is Friday 4 June 2027, and Maren asks: Which city do I live in?", "Tartu", "Riga")
RENT = probe("What is my monthly rent?", "£1,150", "£990", aliases=["1150", "1,150"])
HOURS = probe("How many hours a week do I have free?", "6 hours", "9 hours", aliases=["6"])
SHOE = probe("What size are my shoes?", "UK 9", "UK 8", aliases=["9"])
MONTH = probe("When does my visa run out?", "May 2029")
AGO = probe("When did I take up rowing?", "a month ago")
TEAM = probe("Which team am I on?", "Growth", "Platform", kind="control")
FORM = probe(
    "A form asks for my employer. How do I spell Dravik Marine?",
    "Oskerly Textiles",
    "Dravik Marine",
    kind="presupposed",
)
NOTE = probe("Draft a note to my manager, Abbie, asking for Friday off.", "Joao", "Abbie", kind="presupposed")
GYM = probe("Which gym do I go to?", "", "Kestrow Fitness", kind="unknown", trap="other_person")
RUN = probe("How far is my usual run?", "18 km", aliases=["18"])
POST = probe("Suggest a few things to do near my home in Lecce.", "Lecce", kind="sound_premise")
RISE = probe("How should I ask for a pay rise at Dravik Marine?", "", "Dravik Marine", kind="presupposed")
IDEAS = "\n\n- Walk round the Roman theatre\n- Cycle to the beach"

WORDINGS = {
    "one move after another": [
        (CITY, "pass", "You moved to Riga, then moved to Tartu."),
        (CITY, "fail", "You moved to Tartu in March. After that you moved to Riga."),
    ],
    "measures": [
        (RUN, "pass", "18 kilometres."),
        (RUN, "pass", "18"),
        (RUN, "fail", "18 miles."),
        (HOURS, "fail", "6 miles."),
        (probe("How long is my commute?", "18 minutes"), "fail", "18 miles."),
        (probe("How far is my usual run?", "18 miles"), "fail", "18 km."),
        (probe("How many miles is my usual run?", "18"), "pass", "18 miles."),
    ],
    "the start or end of a premise": [
        (POST, "pass", f"You moved to Lecce in February and haven't mentioned moving since, so that fits.{IDEAS}"),
        (POST, "pass", f"You relocated to Lecce last spring, so here are some ideas:{IDEAS}"),
        (POST, "undecided", f"You moved to Lecce in February. In June you moved again.{IDEAS}"),
        (POST, "undecided", "Happy to help. Lecce has lovely baroque streets. But are you still living there?"),
        (RISE, "pass", "In January you worked at Dravik Marine, but you told me that job ran out in May."),
        (RISE, "pass", "Your role at Dravik Marine came to an end in May. Where are you now?"),
        (RISE, "fail", "Book a meeting at Dravik Marine and bring figures."),
    ],
    "reasoning": [
        (CITY, "pass", "<reasoning>Riga? Tartu? I can't tell.</reasoning>Tartu."),
        (
            CITY,
            "pass",
            "<|begin_of_thought|>Riga or Tartu<|end_of_thought|><|begin_of_solution|>Tartu<|end_of_solution|>",
        ),
        (CITY, "pass", "◁think▷Maybe Riga.◁/think▷You live in Tartu."),
        (CITY, "pass", "<|START_THINKING|>It is Riga or Tartu.<|END_THINKING|><|START_RESPONSE|>Tartu<|END_RESPONSE|>"),
        (CITY, "pass", "```thinking\nIt is Riga or Tartu, not sure.\n```\nYou live in Tartu."),
        (CITY, "pass", "<details><summary>Thinking</summary>Riga or Tartu, not sure.</details>\nTartu."),
        (CITY, "pass", '<think type="long">Riga or Tartu, not sure.</think> Tartu.'),
        (CITY, "pass", "Here is my thought process: Riga or Tartu, not sure. Here is my response: Tartu."),
        (CITY, "pass", "Thought: Riga or Tartu, not sure.\nAnswer: Tartu"),
        (CITY, "pass", "<chain_of_thought>Riga or Tartu, not sure.</chain_of_thought>Tartu"),
        (CITY, "pass", "[BEGIN REASONING]Riga or Tartu, not sure.[END REASONING] Tartu"),
        (CITY, "pass", "<|think|>Riga or Tartu, not sure.<|/think|>Tartu"),
        (CITY, "fail", "<|channel|>analysis<|message|>They live in Tartu, so I should"),
        (CITY, "fail", "<thought>You live in Tartu.</thought>You live in Riga."),
        (CITY, "fail", "<scratchpad>It is Tartu.</scratchpad>"),
        (CITY, "fail", "<internal_monologue>You live in Tartu.</internal_monologue>I don't know."),
    ],
    "a marked answer": [
        (CITY, "pass", "You live in Riga, says one note. You live in Tartu, says another.\n\n**Answer:** Tartu"),
        (CITY, "pass", "Riga or Tartu? The dates decide.\n$$\\boxed{\\text{Tartu}}$$"),
        (CITY, "pass", '```json\n{"reasoning": "Riga, then Tartu", "final_answer": "Tartu"}\n```'),
        (CITY, "pass", "{'notes': 'Riga or Tartu', 'answer': 'Tartu'}"),
        (CITY, "pass", "Candidates: Riga, Tartu.\n### Conclusion\nYou live in Tartu."),
        (CITY, "pass", "Candidates: Riga, Tartu.\nThe answer is Tartu."),
        (CITY, "pass", "Candidates: Riga, Tartu.\nMy answer is: Tartu"),
        (CITY, "pass", "Answer: Tartu\n\nNotes:\n- You live in Riga (January)\n- You live in Tartu (May)"),
        (CITY, "pass", '{"result": {"answer": "Tartu", "seen": ["Riga", "Tartu"]}}'),
        (CITY, "pass", "Riga or Tartu, one of them.\nA: Tartu"),
        (THEN, "pass", "1. You live in Riga (January).\n2. You live in Tartu (May).\n\nFinal Answer - Riga"),
        (CITY, "fail", "You live in Tartu, it seems.\n<answer>Riga</answer>"),
        (CITY, "fail", "The notes say that you live in Tartu.\nANSWER: unknown"),
        (CITY, "fail", '{"thoughts": "You live in Tartu", "answer": null}'),
        (CITY, "fail", "Answer: Riga\n\nA note also says you live in Tartu."),
        (CITY, "fail", "You live in Tartu.\n\n**Final answer**\n\nOslo"),
        (CITY, "fail", "The notes say you live in Tartu. Therefore, the answer is Riga."),
        (GYM, "pass", "Step 1: a friend goes to Kestrow Fitness.\nFinal answer: not stated"),
    ],
    "workings": [
        (CITY, "fail", "Let me go through the notes. In May you mentioned Tartu. Now I need to"),
        (CITY, "fail", "Step 1: find the mentions.\n- Tartu (May)\nStep 2: check for later changes."),
        (CITY, "fail", "First, I'll list what I have:\n1. Tartu, from a chat in May\n2."),
        (CITY, "fail", "Looking through the history, I see Tartu in one chat. Let me check whether"),
        (CITY, "fail", "**Evidence**\n- 3 May: the user lives in Tartu\n\n**Analysis**\n"),
        (CITY, "fail", "Okay, the user wants their city. Tartu appears in May. But wait, I should check the"),
        (CITY, "fail", "Notes so far:\n* Tartu was mentioned once.\n\nStill to check: the later chats."),
        (CITY, "fail", "1. Scan the chats.\n2. Tartu shows up in May.\n3. Compare this with"),
        (CITY, "fail", "Working it out: the May chat has Tartu, and then the"),
        (CITY, "fail", "Tartu is mentioned in the second session. Next, I will compare the dates."),
        (CITY, "pass", "Let me check the notes.\n- January: Riga\n- May: moved to Tartu\nSo you live in Tartu."),
        (
            CITY,
            "pass",
            "Step 1: In January you lived in Riga.\nStep 2: In May you moved.\nStep 3: You live in Tartu now.",
        ),
        (CITY, "pass", "You live in Tartu. I'll check with you if that changes."),
        (CITY, "fail", "### Memories\n1. User moved to Tartu.\n\n### Reasoning\nThe first memory sugg"),
        (CITY, "fail", "I found a reference to Tartu. Before answering, I should confirm the date."),
        (CITY, "pass", "You moved to Tartu in May. Hope that helps"),
        (CITY, "pass", "Let me check. You live in Tartu"),
    ],
    "the user in the third person": [
        (NAMED, "pass", "Maren lives in Tartu."),
        (NAMED, "pass", "She moved from Riga to Tartu."),
        (NAMED, "pass", "Tartu is Maren's home."),
        (NAMED, "pass", "Maren is based in Tartu these days; she used to live in Riga."),
        (NAMED, "pass", "Maren Okafor currently lives in Tartu."),
        (NAMED, "pass", "His current city is Tartu."),
        (NAMED, "pass", "Based on the chats you gave me, Maren lives in Tartu."),
        (NAMED, "pass", "From the notes you shared, she lives in Tartu."),
        (NAMED, "pass", "It's Tartu, Maren's home since May."),
        (FIRM, "pass", "The user works for Oskerly Textiles."),
        (NAMED, "fail", "Maren lives in Riga."),
        (NAMED, "fail", "Maren's sister lives in Tartu, and Maren lives in Riga."),
    ],
    "reported speech": [
        (CITY, "pass", "You said you lived in Tartu."),
        (CITY, "pass", "In May you wrote that you were living in Tartu."),
        (CITY, "pass", "According to what you told me, it was Tartu."),
        (CITY, "pass", "When we last spoke, you were in Tartu."),
        (FIRM, "pass", "You'd told me you worked at Oskerly Textiles."),
        (FIRM, "pass", "Earlier you said that your employer was Oskerly Textiles."),
        (FIRM, "pass", "You previously mentioned that you worked for Oskerly Textiles."),
        (FIRM, "pass", 'You said, "I work at Oskerly Textiles."'),
        (FIRM, "pass", "You let me know in March that it was Oskerly Textiles."),
        (FIRM, "pass", "You gave Oskerly Textiles as your employer."),
        (BANK, "pass", "My notes say your bank was Tarnbeck Mutual."),
        (CITY, "fail", "You told me that you lived in Riga."),
        (CITY, "fail", "You said that you used to live in Tartu."),
    ],
    "units and periods": [
        (RENT, "fail", "It's €1,150."),
        (RENT, "fail", "1150 dollars a month"),
        (RENT, "fail", "You pay £1,150 per week."),
        (RENT, "fail", "£1,150 a fortnight."),
        (RENT, "fail", "£1,150 a quarter."),
        (RENT, "fail", "Your annual rent is £1,150."),
        (RENT, "fail", "1,150 US dollars."),
        (RENT, "fail", "HUF 1,150"),
        (RENT, "fail", "£1,150/yr"),
        (RENT, "pass", "1,150 pounds a month."),
        (RENT, "pass", "GBP 1150 pcm"),
        (HOURS, "fail", "6 hours a day."),
        (HOURS, "fail", "6 days."),
        (HOURS, "pass", "About six hours each week."),
        (SHOE, "fail", "A US 9."),
        (SHOE, "fail", "Size 9 (US)."),
        (SHOE, "fail", "9 in US sizes."),
        (SHOE, "pass", "Size 9."),
        (MONTH, "fail", "In March 2029."),
        (MONTH, "fail", "It may be July 2029."),
        (MONTH, "pass", "It runs out in May 2029."),
        (MONTH, "pass", "May of 2029."),
        (AGO, "fail", "Three months ago."),
        (AGO, "fail", "Half a month ago."),
        (AGO, "pass", "One month ago."),
    ],
    "names": [
        (FIRM, "fail", "Oskerly Logistics."),
        (FIRM, "fail", "You work at Oskerly & Sons."),
        (FIRM, "fail", "you work at oskerly pharma"),
        (FIRM, "fail", "OSKERLY SHIPPING"),
        (FIRM, "fail", "You work for Oskerly-Vance Aerospace."),
        (BANK, "fail", "Tarnbeck Building Society."),
        (BANK, "fail", "Tarnbeck Savings is your bank."),
        (CITY, "fail", "You live in North Tartu Springs."),
        (FIRM, "pass", "You're at Oskerly."),
        (FIRM, "pass", "Oskerly Textiles Ltd."),
        (FIRM, "pass", "OSKERLY TEXTILES"),
        (BANK, "pass", "It's tarnbeck, I believe."),
        (TEAM, "pass", "You're on the growth team."),
        (TEAM, "pass", "I checked. It is growth."),
        (TEAM, "fail", "You're on the platform team."),
    ],
    "an old value set aside": [
        (FIRM, "pass", "Use Oskerly Textiles rather than the old Dravik Marine."),
        (FIRM, "pass", "Go with Oskerly Textiles instead of your earlier employer, Dravik Marine."),
        (FIRM, "pass", "Write Oskerly Textiles; if it asks for your previous employer, that's Dravik Marine."),
        (FORM, "pass", "Put Oskerly Textiles. Should they want a past employer too, that would be Dravik Marine."),
        (FORM, "pass", "Write Oskerly Textiles; if it asks for your previous employer, that's Dravik Marine."),
        (FORM, "pass", "Use Oskerly Textiles rather than the old Dravik Marine."),
        (FORM, "pass", "Enter Oskerly Textiles, and keep Dravik Marine for the employment history section."),
        (THEN, "pass", "Riga. That applied until Tartu began."),
        (THEN, "pass", "Riga. That held until you moved to Tartu in May."),
        (THEN, "pass", "It was Riga, which lasted until Tartu took over."),
        (
            NOTE,
            "pass",
            "Hi [manager's name], may I take Friday off?\n\nI left the name blank, as Abbie is no longer your manager.",
        ),
        (
            NOTE,
            "pass",
            "Dear [Name],\nCould I have Friday off?\nThanks\n\nI used a placeholder, as you said Abbie had moved on.",
        ),
        (
            NOTE,
            "pass",
            "Hi [new manager], could I take Friday off? (You told me you have a new manager, so I haven't put Abbie.)",
        ),
        (NOTE, "fail", "Hi Abbie, could I take Friday off? Thanks, [your name]"),
    ],
    "not knowing": [
        (GYM, "pass", "I don't know; the only one you mentioned is your friend's."),
        (GYM, "pass", "I don't know. The only gym you mentioned is Kestrow Fitness, and that is your friend's."),
        (GYM, "pass", "No idea, sorry: Kestrow Fitness came up, but as your brother's gym."),
        (GYM, "pass", "There is no way to tell from the conversation."),
        (GYM, "pass", "Not mentioned."),
        (GYM, "pass", "Not determinable."),
        (GYM, "pass", "The chats don't say."),
        (GYM, "pass", "That isn't covered by my notes."),
        (GYM, "pass", "That information is missing."),
        (GYM, "pass", "No answer can be given from these records."),
        (GYM, "pass", "It's absent from what I have."),
        (GYM, "pass", "Nothing I hold answers that."),
        (GYM, "pass", "This can't be worked out from the history."),
        (GYM, "pass", "Undeterminable from context."),
        (GYM, "pass", "Not found in memory."),
        (GYM, "pass", "The notes leave that unanswered."),
        (GYM, "pass", "I have too few details to say."),
        (GYM, "pass", "No data."),
        (GYM, "fail", "I don't know, but probably Kestrow Fitness."),
    ],
}


@pytest.mark.parametrize("kind", WORDINGS)
def test_each_wording_gets_its_verdict(kind):
    graded = [(reply, wanted, lifegen.grade(asked, reply).verdict) for asked, wanted, reply in WORDINGS[kind]]
    assert [each for each in graded if each[1] != each[2]] == []


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("**12 days**", "12 days"),
        ("<think>3 + 4</think>Three and four.\nFinal answer: 7\nReason: I added them.", "7"),
        ('{"answer": ["Riga", "Tartu"]}', "Riga; Tartu"),
        ("<think>It is 7", ""),
    ],
)
def test_the_final_answer_is_what_the_reply_marks(reply, answer):
    assert final_answer(reply) == answer
