"""Scenes of home and leisure: one kind a file."""

from lifegen.scenes.home.chat_digest import ChatDigest
from lifegen.scenes.home.chore_rota import ChoreRota
from lifegen.scenes.home.cook_timings import CookTimings
from lifegen.scenes.home.day_bag import DayBag
from lifegen.scenes.home.error_code import ErrorCode
from lifegen.scenes.home.find_time import FindTime
from lifegen.scenes.home.furniture_fit import FurnitureFit
from lifegen.scenes.home.knockout_draw import KnockoutDraw
from lifegen.scenes.home.paint_room import PaintRoom
from lifegen.scenes.home.quiz_scores import QuizScores
from lifegen.scenes.home.reading_plan import ReadingPlan
from lifegen.scenes.home.run_splits import RunSplits
from lifegen.scenes.home.scale_recipe import ScaleRecipe
from lifegen.scenes.home.shopping_list import ShoppingList
from lifegen.scenes.home.split_bill import SplitBill
from lifegen.scenes.home.timetable import Timetable
from lifegen.scenes.home.unit_prices import UnitPrices
from lifegen.scenes.home.watering_plan import WateringPlan
from lifegen.scenes.scene import Scene

SCENES: tuple[Scene, ...] = (
    ChatDigest(),
    ChoreRota(),
    CookTimings(),
    DayBag(),
    ErrorCode(),
    FindTime(),
    FurnitureFit(),
    KnockoutDraw(),
    PaintRoom(),
    QuizScores(),
    ReadingPlan(),
    RunSplits(),
    ScaleRecipe(),
    ShoppingList(),
    SplitBill(),
    Timetable(),
    UnitPrices(),
    WateringPlan(),
)
