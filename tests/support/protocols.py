"""The wire formats of five providers, each refusing what its documentation says that the real one refuses."""

import base64
import hashlib
import io
import itertools
import json
from dataclasses import dataclass, field

from PIL import Image

_ids = itertools.count(1)


class Refusal(Exception):
    def __init__(self, message, status=400):
        super().__init__(message)
        self.status = status


def require(condition, message, status=400):
    if not condition:
        raise Refusal(message, status)


@dataclass
class Seen:
    """A request, whatever its protocol."""

    body: dict
    headers: dict
    tools: list = field(default_factory=list)
    """The names of those that are declared."""
    may_call: bool = False
    schema: dict | None = None
    parts: list = field(default_factory=list)
    """In order: ("text", str), or ("picture" | "audio" | "video", bytes)."""
    turn: int = 0
    """How many replies of the model it holds."""
    at: float = 0.0

    @property
    def text(self):
        return "\n".join(self.of("text"))

    @property
    def is_last_round(self):
        return "The tools are withdrawn: call none." in self.of("text")[-1]

    def of(self, kind):
        return [content for found, content in self.parts if found == kind]

    def pictures(self):
        return [Image.open(io.BytesIO(data)) for data in self.of("picture")]


def keywords(schema):
    """Every keyword that a schema uses, at any depth."""
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ()), *filter(None, [schema.get("items")])]
    return set(schema).union(*map(keywords, inner))


def require_strict(schema):
    if schema.get("type") == "object":
        require(schema.get("additionalProperties") is False, "'additionalProperties' must be false")
        require(set(schema["required"]) == set(schema["properties"]), "'required' must list every property")
    for inner in [*schema.get("properties", {}).values(), *schema.get("anyOf", ()), schema.get("items")]:
        if inner:
            require_strict(inner)


def as_object(arguments):
    return arguments if isinstance(arguments, dict) else {"unparsed": arguments}


class Protocol:
    root = ""
    most_pictures, longest_edge = 100, 8000
    unsupported = frozenset({"oneOf", "allOf", "not", "prefixItems"})

    def __init__(self, **limits):
        vars(self).update(limits)

    def aside(self, path):
        """The answer to a request that is no chat."""

    def read(self, path, headers, body):
        seen = Seen(body, {name.lower(): value for name, value in headers.items()})
        schemas = self.parse(path, body, seen)
        for schema in filter(None, [*schemas, seen.schema]):
            require(not (bad := keywords(schema) & self.unsupported), f"Unsupported schema keyword: {sorted(bad)}")
        pictures = seen.pictures()
        require(len(pictures) <= self.most_pictures, f"Too many images: at most {self.most_pictures} images")
        require(all(max(p.size) <= self.longest_edge for p in pictures), "The image dimensions exceed the maximum")
        require(all(p.format in ("JPEG", "PNG") for p in pictures), "Unsupported image format")
        return seen

    def error(self, status, message):
        return {"error": {"message": message, "type": "error", "code": status}}


class OpenAI(Protocol):
    model, root, most_pictures = "openai/scripted", "/v1", 500

    def parse(self, path, body, seen):
        require(path == "/v1/chat/completions", "No such route", 404)
        functions = [tool["function"] for tool in body.get("tools", ())]
        require(functions or "tool_choice" not in body, "'tool_choice' is only allowed when 'tools' are specified")
        seen.tools = [function["name"] for function in functions]
        seen.may_call = bool(functions) and body.get("tool_choice") != "none"
        if "response_format" in body:
            seen.schema = body["response_format"]["json_schema"]["schema"]
            require_strict(seen.schema)
        open_calls = []
        for message in body["messages"]:
            if message["role"] == "tool":
                require(message["tool_call_id"] in open_calls, "A 'tool' message must answer a preceding call")
                require(isinstance(message["content"], str), "Images are only allowed in 'user' messages")
                open_calls.remove(message["tool_call_id"])
            else:
                require(not open_calls, f"These tool_call_ids did not have response messages: {open_calls}")
                open_calls = [call["id"] for call in message.get("tool_calls", ())]
                require(len(set(open_calls)) == len(open_calls), "Duplicate tool call id")
            seen.turn += message["role"] == "assistant"
            content = message.get("content") or []
            seen.parts += [("text", content)] if isinstance(content, str) else map(self.part, content)
        require(not open_calls, f"These tool_call_ids did not have response messages: {open_calls}")
        return [function["parameters"] for function in functions]

    def part(self, part):
        kind = part["type"]
        require(set(part) == {"type", kind}, f"Unknown parameter in a content part: {sorted(part)}")
        if kind == "text":
            return "text", part["text"]
        if kind == "input_audio":
            return "audio", base64.b64decode(part[kind]["data"])
        require(part[kind]["url"].startswith("data:"), "The URL cannot be downloaded")
        return "picture" if kind == "image_url" else "video", base64.b64decode(part[kind]["url"].partition(",")[2])

    def write(self, reply, seen):
        calls = [
            {
                "id": f"call_{next(_ids)}",
                "type": "function",
                "function": {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)},
            }
            for name, given in reply.calls
        ]
        message = {"role": "assistant", "content": reply.text, "refusal": reply.refusal, "tool_calls": calls or None}
        finish = "tool_calls" if calls else {"filter": "content_filter"}.get(reply.finish, reply.finish)
        choices = [] if reply.finish == "none" else [{"index": 0, "message": message, "finish_reason": finish}]
        usage = {"usage": {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100}}
        response = {"id": "1", "object": "chat.completion", "created": 1, "model": seen.body["model"]}
        return response | {"choices": choices} | (usage if reply.counted else {})


class Anthropic(Protocol):
    model, longest_edge = "anthropic/claude-opus-5-5", 2000
    unsupported = Protocol.unsupported | {"minimum", "maximum", "minLength", "maxLength", "maxItems"}

    def parse(self, path, body, seen):
        require(path == "/v1/messages", "No such route", 404)
        require(not {"temperature", "seed"} & set(body), "Sampling parameters are not supported")
        choice = body.get("tool_choice", {}).get("type", "auto")
        require(choice in ("auto", "none"), "Forced tool choice is not supported")
        require(json.dumps(body).count('"cache_control"') <= 4, "At most 4 blocks may have cache_control")
        seen.tools = [tool["name"] for tool in body.get("tools", ())]
        seen.may_call = bool(seen.tools) and choice != "none"
        seen.schema = (body.get("output_format") or body.get("output_config", {}).get("format") or {}).get("schema")
        seen.parts = [("text", block["text"]) for block in body.get("system", ())]
        open_calls = []
        for index, message in enumerate(body["messages"]):
            require(message["role"] == ("user", "assistant")[index % 2], "Roles must alternate")
            blocks = message["content"]
            answered = [block.get("tool_use_id") for block in blocks[: len(open_calls)]]
            require(sorted(map(str, answered)) == sorted(open_calls), "tool_use ids without tool_result blocks")
            open_calls = [block["id"] for block in blocks if block["type"] == "tool_use"]
            if message["role"] == "assistant":
                seen.turn += 1
                signed = blocks[0].get("signature") == self.signature(body, index)
                require(signed, "The system prompt, tools or a message before a thinking block was changed")
            seen.parts += [part for block in blocks if (part := self.part(block))]
        require(body["messages"][-1]["role"] == "user", "The conversation must end with a user message")
        return [tool["input_schema"] for tool in body.get("tools", ())]

    def part(self, block):
        if block["type"] == "image":
            return "picture", base64.b64decode(block["source"]["data"])
        require(block.get("text", "x").strip(), "Text content blocks must be non-empty")
        words = block.get("text") or block.get("content")
        return words and ("text", words if isinstance(words, str) else words[0]["text"])

    def signature(self, body, upto):
        """Stands for all that came before a reply. Cache marks may move."""
        before = json.dumps([body.get("system"), body.get("tools"), body["messages"][:upto]])
        plain = json.loads(before, object_hook=lambda block: {k: v for k, v in block.items() if k != "cache_control"})
        return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()

    def write(self, reply, seen):
        signature = self.signature(seen.body, len(seen.body["messages"]))
        blocks = [{"type": "thinking", "thinking": "Let me see.", "signature": signature}]
        blocks += [{"type": "text", "text": reply.text}] if reply.text else []
        blocks += [
            {"type": "tool_use", "id": f"toolu_{next(_ids)}", "name": name, "input": as_object(given)}
            for name, given in reply.calls
        ]
        stop = {"length": "max_tokens", "filter": "refusal"}.get(reply.finish, "end_turn")
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": seen.body["model"],
            "content": [] if reply.finish == "none" else blocks,
            "stop_reason": "tool_use" if reply.calls else stop,
            "usage": {"input_tokens": 1000, "output_tokens": 100},
        }

    def error(self, status, message):
        kind = {413: "request_too_large", 429: "rate_limit_error", 529: "overloaded_error"}.get(status, "api_error")
        return {"type": "error", "error": {"type": kind, "message": message}}


class Gemini(Protocol):
    model, root, most_pictures = "gemini/gemini-2.5-pro", "/v1beta", 3600
    unsupported = Protocol.unsupported | {"$ref", "$defs", "const", "exclusiveMinimum"}
    schema_beside_tools = True
    signature = base64.b64encode(b"a thought" * 40).decode()

    def parse(self, path, body, seen):
        require(":generateContent" in path, "No such route", 404)
        functions = [one for tool in body.get("tools", ()) for one in tool.get("function_declarations", ())]
        seen.tools = [function["name"] for function in functions]
        mode = body.get("toolConfig", {}).get("functionCallingConfig", {}).get("mode")
        seen.may_call = bool(functions) and mode != "NONE"
        config = body.get("generationConfig", {})
        seen.schema = config.get("response_json_schema") or config.get("response_schema")
        is_mixed = seen.schema and functions
        require(self.schema_beside_tools or not is_mixed, "Function calling with a response mime type is unsupported")
        seen.parts = [("text", part["text"]) for part in body.get("system_instruction", {}).get("parts", ())]
        open_calls = []
        for content in body["contents"]:
            parts = content["parts"]
            answered = [part["function_response"]["name"] for part in parts if "function_response" in part]
            require(answered == open_calls, "The function response parts must match the function call parts")
            calls = [part for part in parts if "function_call" in part]
            require(not calls or calls[0].get("thoughtSignature") == self.signature, "Missing a thought_signature")
            open_calls = [part["function_call"]["name"] for part in calls]
            seen.turn += content.get("role") == "model"
            seen.parts += [found for part in parts if (found := self.part(part))]
        schemas = [function["parameters"] for function in functions if "parameters" in function]
        require(all(schema.get("properties") for schema in schemas), "properties: should be non-empty for OBJECT type")
        return schemas

    def part(self, part):
        if inline := part.get("inline_data"):
            kind = inline["mime_type"].partition("/")[0]
            return "picture" if kind == "image" else kind, base64.b64decode(inline["data"])
        words = part.get("text") or part.get("function_response", {}).get("response", {}).get("content")
        return words and ("text", words)

    def write(self, reply, seen):
        parts = [{"functionCall": {"name": name, "args": as_object(given)}} for name, given in reply.calls]
        for part in parts[:1]:
            part["thoughtSignature"] = self.signature
        parts += [{"text": reply.text}] if reply.text else []
        finish = {"length": "MAX_TOKENS", "filter": "SAFETY"}.get(reply.finish, "STOP")
        candidate = {"content": {"role": "model", "parts": parts}, "finishReason": finish, "index": 0}
        usage = {"promptTokenCount": 1000, "candidatesTokenCount": 100, "totalTokenCount": 1100}
        return {"candidates": [] if reply.finish == "none" else [candidate], "usageMetadata": usage}


class Bedrock(Protocol):
    model = "bedrock/us.anthropic.claude-sonnet-4-5-20250929-v1:0"

    def parse(self, path, body, seen):
        require(path.endswith("/converse"), "No such route", 404)
        config = body.get("toolConfig", {})
        specs = [tool["toolSpec"] for tool in config.get("tools", ()) if "toolSpec" in tool]
        require(set(config.get("toolChoice", ())) <= {"auto", "any", "tool"}, "toolChoice is not valid")
        seen.tools, seen.may_call = [spec["name"] for spec in specs], bool(specs)
        seen.parts = [("text", block["text"]) for block in body.get("system", ()) if "text" in block]
        open_calls = []
        for message in body["messages"]:
            blocks = message["content"]
            answered = [block["toolResult"]["toolUseId"] for block in blocks if "toolResult" in block]
            require(answered == open_calls, "Expected toolResult blocks for the toolUse ids")
            require(specs or not answered, "The toolConfig field must be defined when using toolUse blocks")
            require(sum("image" in block for block in blocks) <= 20, "Too many images in one message")
            open_calls = [block["toolUse"]["toolUseId"] for block in blocks if "toolUse" in block]
            seen.turn += message["role"] == "assistant"
            for block in blocks:
                block = block["toolResult"]["content"][0] if "toolResult" in block else block
                if "image" in block:
                    seen.parts.append(("picture", base64.b64decode(block["image"]["source"]["bytes"])))
                elif "text" in block:
                    seen.parts.append(("text", block["text"]))
        return [spec["inputSchema"]["json"] for spec in specs]

    def write(self, reply, seen):
        blocks = [{"text": reply.text}] if reply.text else []
        blocks += [
            {"toolUse": {"toolUseId": f"tooluse_{next(_ids)}", "name": name, "input": as_object(given)}}
            for name, given in reply.calls
        ]
        stop = {"length": "max_tokens", "filter": "content_filtered"}.get(reply.finish, "end_turn")
        return {
            "output": {"message": {"role": "assistant", "content": blocks}},
            "stopReason": "tool_use" if reply.calls else stop,
            "usage": {"inputTokens": 1000, "outputTokens": 100, "totalTokens": 1100},
        }

    def error(self, status, message):
        return {"message": message}


class Ollama(Protocol):
    model = "ollama_chat/scripted"

    def aside(self, path):
        return {"template": "{{ .Tools }}", "model_info": {}} if path == "/api/show" else None

    def parse(self, path, body, seen):
        require(path == "/api/chat", "No such route", 404)
        functions = [tool["function"] for tool in body.get("tools", ())]
        seen.tools, seen.may_call = [function["name"] for function in functions], bool(functions)
        seen.schema = body.get("format")
        for message in body["messages"]:
            seen.turn += message["role"] == "assistant"
            seen.parts += [("picture", base64.b64decode(image)) for image in message.get("images") or ()]
            seen.parts += [("text", message["content"])] if message.get("content") else []
        return [function["parameters"] for function in functions]

    def write(self, reply, seen):
        calls = [{"function": {"name": name, "arguments": as_object(given)}} for name, given in reply.calls]
        message = {"role": "assistant", "content": reply.text or ""} | ({"tool_calls": calls} if calls else {})
        counts = {"prompt_eval_count": 1000, "eval_count": 100}
        return {"model": seen.body["model"], "message": message, "done": True, "done_reason": reply.finish, **counts}

    def error(self, status, message):
        return {"error": message}


PROTOCOLS = {"openai": OpenAI, "anthropic": Anthropic, "gemini": Gemini, "bedrock": Bedrock, "ollama": Ollama}
