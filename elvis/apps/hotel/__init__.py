"""Booking a hotel room by voice, under an evolved strategy. No real hotel is involved."""

from pathlib import Path

from elvis.apps import App
from elvis.apps.hotel.agent import HotelAgent
from elvis.apps.hotel.design import DESIGN, situations

APP = App(
    DESIGN,
    HotelAgent,
    policy=Path(__file__).with_name("policy.yaml"),
    situations=tuple(situations()),
)
