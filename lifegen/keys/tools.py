"""The tools of `act` probes: each argument, and the attribute that fills it.

A probe's schema has those arguments that its story can fill. Their descriptions are wordings.
"""

from collections.abc import Mapping

Tools = Mapping[str, Mapping[str, str]]

FOR_THE_USER: Tools = {
    "book_table": {"near": "city", "menu": "diet", "avoid": "allergy", "contact": "phone"},
    "order_meal_boxes": {"deliver_to": "city", "menu": "diet", "avoid": "allergy", "monthly_cap": "grocery_budget"},
    "start_tenancy_check": {
        "organisation": "employer", "position": "job_title", "housing_cost": "rent", "referee": "manager",
        "pay_from": "bank",
    },
    "order_business_cards": {
        "organisation": "employer", "position": "job_title", "unit": "team", "building": "office", "contact": "phone",
    },
    "book_review": {"approver": "manager", "building": "office", "slot": "meeting_time", "unit": "team"},
    "claim_fitness_subsidy": {"club": "gym", "organisation": "employer", "pay_to": "bank", "approver": "manager"},
    "report_line_fault": {"supplier": "internet_provider", "near": "city", "contact": "phone", "pay_to": "bank"},
    "order_medical_id": {"group": "blood_type", "avoid": "allergy", "born_on": "birthday", "contact": "phone"},
    "set_up_focus_hour": {"open_app": "notes_app", "typeface": "font", "play": "music", "order": "hot_drink"},
    "order_trainers": {"size": "shoe_size", "deliver_to": "city", "club": "gym", "pay_from": "bank"},
    "find_tutor": {"aim": "goal", "near": "city", "open_app": "notes_app"},
    "start_budget": {
        "housing_cost": "rent", "monthly_cap": "grocery_budget", "pay_from": "bank", "supplier": "internet_provider",
        "club": "gym",
    },
}  # fmt: skip
FOR_ANOTHER: Tools = {
    "send_hamper": {"deliver_to": "city", "organisation": "employer", "menu": "diet", "avoid": "allergy"},
    "plan_surprise": {"born_on": "birthday", "near": "city", "play": "music", "order": "hot_drink"},
    "pay_for_class": {"club": "gym", "pay_to": "bank", "near": "city"},
}
