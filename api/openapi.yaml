openapi: 3.1.0
info:
  title: min-hp
  version: 2.1.0
  summary: The least starting health that gets a knight through a dungeon alive.
  description: |
    A dungeon is a grid of integers. The knight enters at the top left, leaves at the bottom right,
    and may only step right or down. Each room adds its value to his health, and he dies at 0.
    The service finds the lowest health that he can start with, and a route for it.

    Rows and columns count from 0. No number in a response reaches 2^53.

    This file is for generating clients, so it gives one shape for each thing. The server also takes
    the other shapes that the descriptions mention. It refuses a name that it does not know.
servers:
  - url: .
    description: The server that this description came from, under whatever prefix a proxy gives it.
security: []
tags:
  - { name: solving, description: "Grids in, answers out." }
  - { name: operations, description: For load balancers and monitoring. }
  - { name: files, description: Files that are built into the program. }

paths:
  /min-hp:
    post:
      operationId: solve
      tags: [solving]
      summary: Solve one grid
      description: An option in the body overrides the same option in the query.
      parameters:
        - $ref: "#/components/parameters/PathQuery"
        - $ref: "#/components/parameters/TableQuery"
        - $ref: "#/components/parameters/EchoQuery"
        - $ref: "#/components/parameters/StartQuery"
        - $ref: "#/components/parameters/ExitQuery"
        - $ref: "#/components/parameters/WallsQuery"
        - $ref: "#/components/parameters/LegendQuery"
        - $ref: "#/components/parameters/MaxHpQuery"
        - $ref: "#/components/parameters/IgnoreQuery"
        - { name: check, in: query, schema: { $ref: "#/components/schemas/Route" } }
        - name: skip_rows
          in: query
          description: For a text grid only, how many lines stand above it.
          schema: { type: integer, format: int32, minimum: 0 }
        - name: skip_cols
          in: query
          description: For a text grid only, how many cells stand left of it.
          schema: { type: integer, format: int32, minimum: 0 }
        - name: format
          in: query
          description: "`text` and `svg` draw the grid with its answer. Errors stay JSON."
          schema: { type: string, enum: [json, text, svg], default: json }
        - $ref: "#/components/parameters/ContentEncodingHeader"
        - $ref: "#/components/parameters/RequestIdHeader"
        - $ref: "#/components/parameters/TraceparentHeader"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SolveRequest" }
            example: { dungeon: [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]], path: true }
          text/csv: { schema: { $ref: "#/components/schemas/TextGrid" } }
          text/plain: { schema: { $ref: "#/components/schemas/TextGrid" } }
          application/octet-stream: { schema: { $ref: "#/components/schemas/NumpyArray" } }
      responses:
        "200":
          description: The answer, in the format that was asked for.
          headers: &headers
            X-Request-Id: &request_id
              description: The request's own `X-Request-Id`, or one that the server made up.
              required: true
              schema: { $ref: "#/components/schemas/RequestId" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Answer" }
              example:
                min_hp: 7
                rows: 3
                cols: 3
                path: [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]
                moves: RRDD
                hp_after: [5, 2, 5, 6, 1]
                weakest: [2, 2]
            text/plain: { schema: { type: string } }
            image/svg+xml: { schema: { type: string } }
        "400": &refused { $ref: "#/components/responses/Refused" }
        "408": *refused
        "413": *refused
        "415": *refused
        "422": *refused
        "503": &unavailable { $ref: "#/components/responses/Unavailable" }

  /min-hp/batch:
    post:
      operationId: solveBatch
      tags: [solving]
      summary: Solve many grids
      description: |
        A faulty item does not fail the request, so look at `failed`, or at each result's `error`.
        An item's options override the batch's, and those override the query's.
      parameters:
        - $ref: "#/components/parameters/PathQuery"
        - $ref: "#/components/parameters/TableQuery"
        - $ref: "#/components/parameters/EchoQuery"
        - $ref: "#/components/parameters/StartQuery"
        - $ref: "#/components/parameters/ExitQuery"
        - $ref: "#/components/parameters/WallsQuery"
        - $ref: "#/components/parameters/LegendQuery"
        - $ref: "#/components/parameters/MaxHpQuery"
        - $ref: "#/components/parameters/IgnoreQuery"
        - $ref: "#/components/parameters/ContentEncodingHeader"
        - $ref: "#/components/parameters/RequestIdHeader"
        - $ref: "#/components/parameters/TraceparentHeader"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/BatchRequest" }
            example:
              items: [{ id: 1, dungeon: [[-3, 5]] }, { id: 2, dungeon: [[1], [2, 3]] }]
          application/octet-stream: { schema: { $ref: "#/components/schemas/NumpyArray" } }
      responses:
        "200":
          description: One result for each item, whether or not all of them were solved.
          headers: *headers
          content:
            application/json:
              schema: { $ref: "#/components/schemas/BatchAnswer" }
              example:
                results:
                  - { id: 1, min_hp: 4, rows: 1, cols: 2 }
                  - id: 2
                    error:
                      type: urn:min-hp:ragged_grid
                      title: Ragged grid
                      status: 422
                      code: ragged_grid
                      detail: Row 1 has 2 cells, but row 0 has 1. Make all rows equally long.
                      row: 1
                failed: 1
        "400": *refused
        "408": *refused
        "413": *refused
        "415": *refused
        "422": *refused
        "503": *unavailable

  /healthz:
    get:
      operationId: getHealth
      tags: [operations]
      summary: Is the process alive?
      responses:
        "200": { $ref: "#/components/responses/Ok" }
        "400": *refused

  /readyz:
    get:
      operationId: getReadiness
      tags: [operations]
      summary: Should it be sent work?
      responses:
        "200": { $ref: "#/components/responses/Ok" }
        "400": *refused
        "503": *unavailable

  /metrics:
    get:
      operationId: getMetrics
      tags: [operations]
      summary: Read the metrics
      description: If the server has an `admin-port`, only that port serves this route.
      responses:
        "200":
          description: The Prometheus text format.
          headers: *headers
          content: { text/plain: { schema: { type: string } } }
        "400": *refused
        "404": *refused
        "503": *unavailable

  /openapi.yaml:
    get:
      operationId: getDescription
      tags: [files]
      summary: Read this description
      responses:
        "200":
          description: The description that the running program was built with.
          headers: *headers
          content: { application/yaml: { schema: { type: string } } }
        "400": *refused

components:
  parameters:
    PathQuery:
      { name: path, in: query, description: As in the body., schema: { type: boolean } }
    TableQuery:
      { name: table, in: query, description: As in the body., schema: { type: boolean } }
    EchoQuery:
      { name: echo, in: query, description: As in the body., schema: { type: boolean } }
    StartQuery:
      name: start
      in: query
      description: The first room, as a row and a column, such as `1,1`, or as a tile, such as `tile:5`.
      schema: { type: string }
    ExitQuery:
      name: exit
      in: query
      description: The last room, in the same forms as `start`.
      schema: { type: string }
    WallsQuery:
      { name: walls, in: query, style: form, explode: false, schema: { $ref: "#/components/schemas/Walls" } }
    LegendQuery:
      name: legend
      in: query
      description: The rule `legend`, as pairs such as `1:0,2:-10`.
      schema: { type: string }
    MaxHpQuery:
      { name: max_hp, in: query, description: The rule `max_hp`., schema: { $ref: "#/components/schemas/Health" } }
    IgnoreQuery:
      name: ignore
      in: query
      description: The names of your own fields and parameters, which the server then passes over.
      style: form
      explode: false
      schema: { type: array, maxItems: 4096, items: { type: string, maxLength: 256 } }
    ContentEncodingHeader:
      name: Content-Encoding
      in: header
      description: How the body is packed.
      schema: { type: string, enum: [gzip, x-gzip, identity] }
    RequestIdHeader:
      name: X-Request-Id
      in: header
      description: Your name for this request, in the response and the log.
      schema: { $ref: "#/components/schemas/RequestId" }
    TraceparentHeader:
      name: traceparent
      in: header
      description: W3C Trace Context. The request's line in the log gets its trace id.
      schema: { type: string }

  responses:
    Ok:
      description: Yes.
      headers: *headers
      content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
    Refused:
      description: The request is at fault, or its level has no route. Only after a 408 can a repeat succeed.
      headers: *headers
      content: &problem { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Unavailable:
      description: The server is overloaded or stopping. The same request may succeed later.
      headers:
        X-Request-Id: *request_id
        Retry-After:
          description: With `overloaded`, the seconds to wait before trying again.
          schema: { type: integer, minimum: 1 }
      content: *problem

  schemas:
    SolveRequest:
      description: The server also takes the grid by itself, or under the name `grid`. A `null` counts as left out.
      type: object
      additionalProperties: false
      required: [dungeon]
      properties:
        dungeon: &grid { $ref: "#/components/schemas/Grid" }
        rules: &rules { $ref: "#/components/schemas/Rules" }
        start: &end { $ref: "#/components/schemas/End" }
        exit: *end
        path: &wants_path { description: "Add `path`, `moves`, `hp_after` and `weakest`.", type: boolean }
        table: &wants_table { description: Add `table`., type: boolean }
        echo: &wants_echo { description: "Add `dungeon`, `rules`, `start` and `exit` as they were read.", type: boolean }
        check: { $ref: "#/components/schemas/Route" }
        id: &id { $ref: "#/components/schemas/Id" }
    BatchRequest:
      description: The items inherit the other fields. The server also takes the array of items by itself.
      type: object
      additionalProperties: false
      required: [items]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/SolveRequest" } }
        rules: *rules
        start: *end
        exit: *end
        path: *wants_path
        table: *wants_table
        echo: *wants_echo
    Grid:
      description: Rows of equal length, from top to bottom. Each value is added to the knight's health.
      type: array
      minItems: 1
      maxItems: 1000000
      items: { type: array, minItems: 1, maxItems: 1000000, items: &int32 { type: integer, format: int32 } }
    TextGrid:
      description: CSV, or another text with a row on each line. One that can be read in two ways is `ambiguous_layout`.
      type: string
    NumpyArray:
      description: A `.npy` file of the shape `(rows, cols)`, or `(grids, rows, cols)` for a batch.
      type: string
      format: binary
    Rules:
      description: A rule that is left out is inherited from the batch or the query.
      type: object
      additionalProperties: false
      properties:
        walls: { $ref: "#/components/schemas/Walls" }
        legend:
          description: The change of health that each stored value stands for. It must cover every value that is no wall.
          type: object
          maxProperties: 4096
          additionalProperties: *int32
        max_hp:
          description: The most health that the knight can have.
          $ref: "#/components/schemas/Health"
    Walls:
      description: Rooms that hold one of these values cannot be entered.
      type: array
      maxItems: 4096
      items: *int32
    End:
      description: |
        The start or the exit. Give either `row` and `col`, or `tile`. The defaults are the corners.
        The server also takes `[row, col]`, and an object with `x` and `y`.
      type: object
      additionalProperties: false
      properties:
        row: { description: "A negative number counts from the far side, so -1 is the last.", type: integer, format: int32 }
        col: *int32
        tile: { description: Names the one room that holds this value., type: integer, format: int32 }
    Route:
      description: A route of your own to rate, with `R` for a step right and `D` for a step down.
      type: string
      pattern: "^[RDrd \\t\\r\\n]*$"
    Id:
      description: Your name for a grid, which comes back with its answer. A string may take 256 bytes.
      oneOf:
        - { type: string, maxLength: 256 }
        - { type: integer, format: int64, minimum: -9007199254740991, maximum: 9007199254740991 }
    RequestId: { type: string, pattern: "^[!-~]{1,128}$" }
    Health: { type: integer, format: int64, minimum: 1 }
    Room:
      description: A row and a column.
      type: array
      minItems: 2
      maxItems: 2
      items: &count { type: integer, minimum: 0 }
    Table:
      description: |
        For each room, the lowest health with which the knight can enter it and reach the exit alive.
        It is `null` if no health is enough.
      type: array
      items: { type: array, items: { type: [integer, "null"], format: int64, minimum: 1 } }

    Answer:
      type: object
      required: [min_hp, rows, cols]
      properties:
        id: *id
        min_hp: &min_hp
          description: The lowest starting health with which the knight can survive.
          $ref: "#/components/schemas/Health"
        rows: &side { type: integer, minimum: 1, maximum: 1000000 }
        cols: *side
        path: &path
          description: The rooms of a best route. Where both steps are as good, it goes right.
          type: array
          items: &room { $ref: "#/components/schemas/Room" }
        moves: &moves
          description: The route as steps, `R` for right and `D` for down.
          type: string
          pattern: "^[RD]*$"
        hp_after: &hp_after
          description: The knight's health after each room of the route.
          type: array
          items: { $ref: "#/components/schemas/Health" }
        weakest: &weakest
          description: The first room of the route in which his health is lowest.
          $ref: "#/components/schemas/Room"
        table: &table { $ref: "#/components/schemas/Table" }
        check: &check { $ref: "#/components/schemas/Rating" }
        dungeon: *grid
        rules: *rules
        start: *room
        exit: *room
        start_tile: &tile { description: "With `echo`, the tile by which the request named this end.", type: integer, format: int32 }
        exit_tile: *tile
        warnings: &warnings { $ref: "#/components/schemas/Warnings" }
    Rating:
      description: How the route in the request's `check` fares.
      type: object
      required: [min_hp, optimal]
      properties:
        min_hp:
          description: The starting health that this route takes, or `null` if no health is enough.
          type: [integer, "null"]
          format: int64
          minimum: 1
        optimal: { description: True if no route takes less., type: boolean }
        moves: { description: "With `echo`, the route itself.", type: string }
        hp_after: *hp_after
        weakest: *weakest
        blocked_at:
          description: The route's first room that is a wall, or that kills a knight who starts with `max_hp`.
          $ref: "#/components/schemas/Room"
    BatchAnswer:
      type: object
      required: [results, failed]
      properties:
        results:
          description: In the order of the items.
          type: array
          items: { $ref: "#/components/schemas/Result" }
        failed: { description: How many results hold an `error`., type: integer, minimum: 0 }
    Result:
      description: The outcome of one item. It has either `error`, or `min_hp` and the other fields of an answer.
      type: object
      properties:
        id: *id
        error: { $ref: "#/components/schemas/Problem" }
        min_hp: *min_hp
        rows: *side
        cols: *side
        path: *path
        moves: *moves
        hp_after: *hp_after
        weakest: *weakest
        table: *table
        check: *check
        dungeon: *grid
        rules: *rules
        start: *room
        exit: *room
        start_tile: *tile
        exit_tile: *tile
        warnings: *warnings
    Warnings:
      description: What was left out of a text grid.
      type: array
      maxItems: 8
      items: { $ref: "#/components/schemas/Warning" }
    Warning:
      type: object
      required: [code, detail]
      properties:
        code: { type: string, enum: [skipped_line] }
        detail: { description: For people. The wording may change., type: string }

    Problem:
      description: |
        An error, as RFC 9457 lays it out. Branch on `code`, and show `detail`. A `no_route` also has
        `rows`, `cols`, `warnings`, and the fields that `table` and `echo` ask for.
      type: object
      required: [type, title, status, code, detail]
      properties:
        id: *id
        type: { description: "`urn:min-hp:` and the code.", type: string }
        title: { description: The code in plain words., type: string }
        status: { description: The HTTP status that belongs to the code., type: integer }
        code:
          type: string
          enum: [empty_body, invalid_json, invalid_encoding, invalid_framing, not_found,
            method_not_allowed, timed_out, too_large, unsupported_media, missing_field,
            duplicate_field, unknown_field, not_a_grid, empty_grid, ragged_grid, invalid_cell,
            ambiguous_layout, invalid_option, no_route, overloaded, draining]
        detail: { description: What is wrong and what to do. The wording may change., type: string }
        reason: { description: "If `detail` ends in advice that fits only HTTP, the part before it.", type: string }
        hint: { description: "With `reason`, the topic of that advice, such as `labels`.", type: string }
        row: *count
        col: *count
        line: { description: "The line of a text grid that is at fault, from 1.", type: integer, minimum: 1 }
        offset: { description: How many bytes of the unpacked body precede the fault., type: integer, format: int64 }
        length: { description: The bytes of the cell or row at fault., type: integer, format: int64 }
        choices:
          description: With `ambiguous_layout`, the query parameters that settle it. Add one to the request.
          type: object
          properties:
            leave_out: { description: Leaves out the doubtful row or column., type: string }
            keep: { description: Reads it as rooms., type: string }
        fields:
          description: With `unknown_field`, the first 64 unknown names.
          type: array
          items: { type: string }
        missing:
          description: With `invalid_cell`, the lowest 64 values that the legend lacks.
          type: array
          items: *int32
        limit: { description: "With `too_large`, the most that is allowed.", type: integer, format: int64 }
        limit_name: { type: string, enum: [max-body, max-memory, max-batch, side, json, answer, picture] }
        cause:
          description: With `no_route`, `walls` if they alone block every route, and otherwise `max_hp`.
          type: string
          enum: [walls, max_hp]
        furthest:
          description: With `no_route`, the furthest room that the knight can reach, or `null` if there is none.
          type: [array, "null"]
          minItems: 2
          maxItems: 2
          items: *count
        remedy: { $ref: "#/components/schemas/Remedy" }
        picture: { description: "With `no_route`, the picture that `format` asked for.", type: string }
        rows: *side
        cols: *side
        table: *table
        dungeon: *grid
        rules: *rules
        start: *room
        exit: *room
        start_tile: *tile
        exit_tile: *tile
        check: { $ref: "#/components/schemas/Rating" }
        warnings: *warnings
    Remedy:
      description: With `no_route` and `path`, the least change that removes the `cause`, and the route that it opens.
      type: object
      required: [moves]
      properties:
        moves: *moves
        open:
          description: For `walls`, the walls on that route, in order. No route has fewer.
          type: array
          items: *room
        max_hp:
          description: For `max_hp`, the lowest cap that leaves a route.
          $ref: "#/components/schemas/Health"
        blocked_at:
          description: For `max_hp`, the room on that route that kills the knight under the present cap.
          $ref: "#/components/schemas/Room"
    Status:
      type: object
      required: [status]
      properties:
        status: { type: string, const: ok }
