"""The low-level API of an early SDK, in front of a weather service."""

import asyncio
import json
import os

import httpx
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.types import Resource, TextContent, Tool

KEY = os.environ["WEATHER_API_KEY"]
server = Server("weather")


async def weather_in(city):
    async with httpx.AsyncClient() as client:
        response = await client.get(os.environ["WEATHER_API_URL"], params={"q": city, "appid": KEY})
    return json.dumps(response.raise_for_status().json(), ensure_ascii=False)


@server.list_resources()
async def list_resources():
    return [Resource(uri="weather://beijing/current", name="北京当前天气", mimeType="application/json")]


@server.read_resource()
async def read_resource(uri):
    return await weather_in(uri.host)


@server.list_tools()
async def list_tools():
    schema = {"type": "object", "required": ["city"], "properties": {"city": {"type": "string"}}}
    return [Tool(name="get_weather", description="Get the current weather in a city", inputSchema=schema)]


@server.call_tool()
async def call_tool(name, arguments):
    return [TextContent(type="text", text=await weather_in(arguments["city"]))]


async def main():
    async with stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())


asyncio.run(main())
