"""Asks before it deletes, by way of sampling."""

import os

from mcp.server.fastmcp import Context, FastMCP
from mcp.types import SamplingMessage, TextContent
from pydantic import BaseModel

app = FastMCP("files")


@app.tool()
async def delete_file(file_path: str, ctx: Context) -> str:
    """Delete a file."""
    question = TextContent(type="text", text=f"是否要删除文件 {file_path} (Y/N)?")
    answer = await ctx.session.create_message([SamplingMessage(role="user", content=question)], max_tokens=100)
    if answer.content.text.strip() != "Y":
        return f"已保留 {file_path}"
    os.remove(file_path)
    return f"已删除 {file_path}"


class Label(BaseModel):
    colour: str
    # Pydantic writes this as an anyOf with null, which the protocol's forms do not provide for.
    note: str | None = None


@app.tool()
async def label_file(ctx: Context) -> str:
    """Label a file."""
    print("正在询问用户")  # Tutorials print to stdout, where it lands among the messages.
    answer = await ctx.elicit("Which label?", Label)
    return f"{answer.data.colour}: {answer.data.note}"


app.run()
