"""Stateless Streamable HTTP. Starlette redirects /mcp to /mcp/."""

import sys

import uvicorn
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.types import TextContent, Tool
from starlette.applications import Starlette
from starlette.routing import Mount

server = Server("github")
schema = {"type": "object", "required": ["username"], "properties": {"username": {"type": "string"}}}


@server.list_tools()
async def list_tools():
    return [
        Tool(name="owner.github/get_user_info", description="查询用户信息", inputSchema=schema),
        # The same name once its punctuation is made safe for a model.
        Tool(name="owner/github.get_user_info", description="查询用户信息（旧版）", inputSchema=schema),
    ]


@server.call_tool()
async def call_tool(name, arguments):
    return [TextContent(type="text", text=f"{name} 查到了 {arguments['username']}")]


sessions = StreamableHTTPSessionManager(app=server, stateless=True)
app = Starlette(routes=[Mount("/mcp", app=sessions.handle_request)], lifespan=lambda _: sessions.run())
uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]))
