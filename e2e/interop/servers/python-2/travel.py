"""On the 2026 protocol, questions travel inside the result of a call."""

from typing import Annotated

from mcp.server.mcpserver import Context, Elicit, MCPServer, Resolve, Sample
from mcp.types import CreateMessageResult, SamplingMessage, TextContent
from pydantic import BaseModel, Field

app = MCPServer("travel")


class Booking(BaseModel):
    guest: str = Field(title="Guest")
    nights: int = Field(title="Nights", ge=1, default=1)
    wish: str | None = None


def ask_model(city: str):
    question = TextContent(type="text", text=f"Write one short sentence about {city}.")
    return Sample([SamplingMessage(role="user", content=question)], max_tokens=40, temperature=0)


def ask_person(city: str):
    return Elicit(f"Who is staying in {city}?", Booking)


@app.tool()
def protocol(ctx: Context) -> str:
    """Name the protocol version in use."""
    return ctx.protocol_version


@app.tool()
def slogan(city: str, answer: Annotated[CreateMessageResult, Resolve(ask_model)]) -> str:
    """Write a slogan for a city."""
    return f"{answer.model} wrote: {answer.content.text}"


@app.tool()
def book(city: str, booking: Annotated[Booking, Resolve(ask_person)]) -> str:
    """Book a hotel."""
    return f"{booking.guest} stays {booking.nights} nights in {city}"


app.run()
