"""One FastAPI app whose endpoints are served as two MCP servers."""

import sys

import uvicorn
from fastapi import FastAPI, HTTPException
from fastapi_mcp import FastApiMCP
from pydantic import BaseModel

app = FastAPI()


class Order(BaseModel):
    item: str
    quantity: int = 1
    note: str | None = None


@app.get("/items/{item_id}", operation_id="get_item", tags=["items"])
def get_item(item_id: int):
    if item_id != 7:
        raise HTTPException(404, "没有这件商品")
    return {"id": item_id, "name": "龙井茶"}


@app.post("/orders", operation_id="place_order", tags=["orders"])
def place_order(order: Order):
    return {"placed": order}


FastApiMCP(app, include_tags=["items"]).mount_sse(mount_path="/items-mcp")
FastApiMCP(app, include_tags=["orders"]).mount_http(mount_path="/orders-mcp")
uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]))
