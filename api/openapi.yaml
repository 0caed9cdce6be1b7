openapi: 3.1.0
info:
  title: min-hp
  version: 2.0.0
  summary: The least starting health that gets a knight through a dungeon alive.
  description: |
    A dungeon is a grid of integers. The knight enters at the top left, leaves at the bottom right,
    and may only step right or down. Every room he visits changes his health by its value, and he
    dies at 0. The service finds the lowest health that he can set out with, and a route for it.

    Rows and columns are numbered from 0. No number in a response reaches 2^53, so a double holds
    each one exactly.

    On the two solving routes, a field or a query parameter that is not described here is refused
    as `unknown_field`, unless `ignore` lists it. Names match whatever their letter case, `_` and `-`.

    Every `GET` route also answers `HEAD`. What only browsers ask for is not listed, so that generated
    clients have no functions for it: the playground at `/` and `/web/`, and `OPTIONS`, which every
    route answers under the `cors-origin` setting. Any other path gets the `NotFound` response.
servers:
  - url: .
    description: The server that this description came from, under whatever prefix a proxy gives it.
security: []
tags:
  - name: solving
    description: Grids in, answers out.
  - name: operations
    description: For load balancers and monitoring.
  - name: files
    description: Files that are built into the program.

paths:
  /min-hp:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
    post:
      operationId: solve
      tags: [solving]
      summary: Solve one grid
      description: |
        The content of the body decides how it is read. Under any `Content-Type`, one that starts
        with `\x93NUMPY` is a NumPy array, and one that opens with `[` or `{` is JSON.
        Any other is a text grid. But it is `invalid_json` if it is labelled as JSON, or if it
        contains `[[` or `{` and is not labelled `text/csv`. An option in the body overrides the query's.
      parameters:
        - $ref: "#/components/parameters/Path"
        - $ref: "#/components/parameters/Table"
        - $ref: "#/components/parameters/Echo"
        - $ref: "#/components/parameters/Start"
        - $ref: "#/components/parameters/Exit"
        - $ref: "#/components/parameters/Walls"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/MaxHp"
        - $ref: "#/components/parameters/Ignore"
        - name: check
          in: query
          description: A route of your own to rate.
          schema: { $ref: "#/components/schemas/Route" }
          example: DDRR
        - name: skip_rows
          in: query
          description: For a text grid only, how many lines stand above it. It settles every doubt about rows.
          schema: { type: integer, format: int32, minimum: 0 }
        - name: skip_cols
          in: query
          description: For a text grid only, how many cells stand left of it. It settles every doubt about columns.
          schema: { type: integer, format: int32, minimum: 0 }
        - name: format
          in: query
          description: |
            `text` and `svg` draw the grid with its answer, its warnings and its path, or the route
            of `check`. Errors stay JSON, and a `no_route` holds the picture.
          schema: { type: string, enum: [json, text, svg], default: json }
        - $ref: "#/components/parameters/ContentEncoding"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Question" }
            examples:
              path:
                summary: The answer and a path
                value:
                  dungeon: [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]
                  path: true
              bare:
                summary: A grid by itself
                value: [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]
              rated:
                summary: The table, and a route to rate
                value:
                  id: crypt
                  grid: [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]
                  table: true
                  check: DDRR
          text/csv:
            schema: { $ref: "#/components/schemas/TextGrid" }
            examples:
              titled:
                summary: A spreadsheet with a title
                value: |
                  Crypt,,
                  -2,-3,3
                  -5,-10,1
                  10,30,-5
          text/plain:
            schema: { $ref: "#/components/schemas/TextGrid" }
            examples:
              labelled:
                summary: A table as pandas writes it
                value: |
                  ,0,1
                  0,-9,-4
          application/octet-stream:
            schema: { $ref: "#/components/schemas/NumpyArray" }
      responses:
        "200":
          description: The answer, in the format that was asked for.
          headers: &headers
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
            Access-Control-Allow-Origin: { $ref: "#/components/headers/AllowOrigin" }
            Access-Control-Expose-Headers: { $ref: "#/components/headers/ExposeHeaders" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Answer" }
              examples:
                path:
                  value:
                    min_hp: 7
                    rows: 3
                    cols: 3
                    path: [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]
                    moves: RRDD
                    hp_after: [5, 2, 5, 6, 1]
                    weakest: [2, 2]
                bare:
                  value: { min_hp: 7, rows: 3, cols: 3 }
                rated:
                  value:
                    id: crypt
                    min_hp: 7
                    rows: 3
                    cols: 3
                    table: [[7, 5, 2], [6, 11, 5], [1, 1, 6]]
                    check: { min_hp: 8, optimal: false, weakest: [1, 0] }
                titled:
                  value:
                    min_hp: 7
                    rows: 3
                    cols: 3
                    warnings:
                      - code: skipped_line
                        detail: Line 1, `Crypt,,`, was skipped as a title or header.
                labelled:
                  value:
                    min_hp: 14
                    rows: 1
                    cols: 2
                    warnings:
                      - code: skipped_line
                        detail: Line 1, `,0,1`, was skipped as the labels of the columns.
                      - code: skipped_line
                        detail: The first column was skipped as the labels of the rows.
            text/plain:
              schema:
                type: string
                description: The grid in columns, with the rooms of the path in brackets.
              examples:
                bare:
                  value: |2
                          0     1     2
                    0 S[ -2] [ -3] [  3]
                    1    -5   -10  [  1]
                    2    10    30 E< -5>

                    min_hp: 7
                    moves:  RRDD
                    S  start: row 0, column 0
                    E  exit: row 2, column 2
                    <> weakest: row 2, column 2
            image/svg+xml:
              schema:
                type: string
                description: The grid as shaded rooms, with the path drawn across them.
        "400": { $ref: "#/components/responses/Unreadable" }
        "405": { $ref: "#/components/responses/WrongMethod" }
        "408": { $ref: "#/components/responses/TimedOut" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/UnsupportedMedia" }
        "422": { $ref: "#/components/responses/Unsolvable" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /min-hp/batch:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
    post:
      operationId: solveBatch
      tags: [solving]
      summary: Solve many grids
      description: |
        A fault in one item becomes that item's result, and the others are still solved. The request
        as a whole fails if its JSON or its own fields are wrong, or if it passes a limit. For `path`,
        `table`, `echo`, `start`, `exit` and the rules, an item overrides the batch, and the batch overrides the query. Text grids and
        pictures are not available here.
      parameters:
        - $ref: "#/components/parameters/Path"
        - $ref: "#/components/parameters/Table"
        - $ref: "#/components/parameters/Echo"
        - $ref: "#/components/parameters/Start"
        - $ref: "#/components/parameters/Exit"
        - $ref: "#/components/parameters/Walls"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/MaxHp"
        - $ref: "#/components/parameters/Ignore"
        - $ref: "#/components/parameters/ContentEncoding"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/BatchRequest"
                - $ref: "#/components/schemas/Items"
            examples:
              mixed:
                summary: Options for all items and for one, and an item that fails
                value:
                  path: true
                  items:
                    - [[-1, -4]]
                    - { id: 2, dungeon: [[-3, 5]], path: false }
                    - { id: 3, dungeon: [[1], [2, 3]] }
              bare:
                summary: The items by themselves
                value: [[[0]], [[-7]]]
          application/octet-stream:
            schema: { $ref: "#/components/schemas/NumpyArray" }
      responses:
        "200":
          description: One result for each item, whether or not all of them were solved.
          headers: *headers
          content:
            application/json:
              schema: { $ref: "#/components/schemas/BatchAnswer" }
              examples:
                mixed:
                  value:
                    results:
                      - min_hp: 6
                        rows: 1
                        cols: 2
                        path: [[0, 0], [0, 1]]
                        moves: R
                        hp_after: [5, 1]
                        weakest: [0, 1]
                      - { id: 2, min_hp: 4, rows: 1, cols: 2 }
                      - id: 3
                        error:
                          type: urn:min-hp:ragged_grid
                          title: Ragged grid
                          status: 422
                          code: ragged_grid
                          detail: Row 1 has 2 cells, but row 0 has 1. Make all rows equally long.
                          row: 1
                    failed: 1
                bare:
                  value:
                    results:
                      - { min_hp: 1, rows: 1, cols: 1 }
                      - { min_hp: 8, rows: 1, cols: 1 }
                    failed: 0
        "400": { $ref: "#/components/responses/Unreadable" }
        "405": { $ref: "#/components/responses/WrongMethod" }
        "408": { $ref: "#/components/responses/TimedOut" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/UnsupportedMedia" }
        "422": { $ref: "#/components/responses/Unsolvable" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /healthz:
    parameters:
      - $ref: "#/components/parameters/RequestId"
    get:
      operationId: getHealth
      tags: [operations]
      summary: Is the process alive?
      responses:
        "200": { $ref: "#/components/responses/Ok" }
        "400": { $ref: "#/components/responses/BadFraming" }
        "405": { $ref: "#/components/responses/WrongMethod" }

  /readyz:
    parameters:
      - $ref: "#/components/parameters/RequestId"
    get:
      operationId: getReadiness
      tags: [operations]
      summary: Should it be sent work?
      responses:
        "200": { $ref: "#/components/responses/Ok" }
        "400": { $ref: "#/components/responses/BadFraming" }
        "405": { $ref: "#/components/responses/WrongMethod" }
        "503": { $ref: "#/components/responses/Draining" }

  /metrics:
    parameters:
      - $ref: "#/components/parameters/RequestId"
    get:
      operationId: getMetrics
      tags: [operations]
      summary: Read the metrics
      description: If the server has an `admin-port`, only that port serves this route.
      responses:
        "200":
          description: The Prometheus text format. All names begin with `minhp_` or `process_`.
          headers: *headers
          content:
            text/plain:
              schema: { type: string }
        "400": { $ref: "#/components/responses/BadFraming" }
        "405": { $ref: "#/components/responses/WrongMethod" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /openapi.yaml:
    parameters:
      - $ref: "#/components/parameters/RequestId"
    get:
      operationId: getDescription
      tags: [files]
      summary: Read this description
      parameters:
        - name: If-None-Match
          in: header
          description: The `ETag` of the copy that you have.
          schema: { type: string }
      responses:
        "200":
          description: The description that the running program was built with.
          headers: &file_headers
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
            Access-Control-Allow-Origin: { $ref: "#/components/headers/AllowOrigin" }
            Access-Control-Expose-Headers: { $ref: "#/components/headers/ExposeHeaders" }
            Content-Security-Policy:
              description: Confines the playground to its own server, and forbids framing it.
              required: true
              schema: { type: string }
            X-Content-Type-Options:
              required: true
              schema: { type: string, const: nosniff }
            Cache-Control:
              required: true
              schema: { type: string, const: no-cache }
            ETag:
              required: true
              schema: { type: string }
          content:
            application/yaml:
              schema: { type: string }
        "304":
          description: Your copy is up to date.
          headers: *file_headers
        "400": { $ref: "#/components/responses/BadFraming" }
        "405": { $ref: "#/components/responses/WrongMethod" }

components:
  parameters:
    Path:
      name: path
      in: query
      description: Add `path`, `moves`, `hp_after` and `weakest`. `1` and a bare `?path` also mean true, and `0` false.
      schema: { type: boolean, default: false }
    Table:
      name: table
      in: query
      description: Add `table`. Takes the same values as `path`.
      schema: { type: boolean, default: false }
    Echo:
      name: echo
      in: query
      description: Add the question as it was understood. Takes the same values as `path`.
      schema: { type: boolean, default: false }
    Start:
      name: start
      in: query
      description: The first room, as a row and a column, such as `1,1`, or as a tile, such as `tile:5`.
      schema: { type: string }
    Exit:
      name: exit
      in: query
      description: The last room, in the same forms as `start`.
      schema: { type: string }
    Walls:
      name: walls
      in: query
      description: The rule `walls`. It may be repeated, and adds up.
      style: form
      explode: false
      schema: { $ref: "#/components/schemas/Walls" }
    Legend:
      name: legend
      in: query
      description: The rule `legend`, as pairs such as `1:0,2:-10`.
      schema: { type: string }
    MaxHp:
      name: max_hp
      in: query
      description: The rule `max_hp`.
      schema: { $ref: "#/components/schemas/Health" }
    Ignore:
      name: ignore
      in: query
      description: |
        Names of your own, to be passed over in the query, the body, its items and their `rules`.
        In the body, that holds even for a name that the service knows.
      style: form
      explode: false
      schema:
        type: array
        maxItems: 4096
        items: { type: string, maxLength: 256 }
    ContentEncoding:
      name: Content-Encoding
      in: header
      description: How the body is packed. The `max-body` limit applies both before and after unpacking.
      schema: { type: string, enum: [gzip, x-gzip, identity] }
    RequestId:
      name: X-Request-Id
      in: header
      description: Your name for this request in the response and the log. One that does not fit the pattern is replaced.
      schema: { $ref: "#/components/schemas/RequestId" }
    Traceparent:
      name: traceparent
      in: header
      description: W3C Trace Context. If it is valid, the request's line in the log has its trace id.
      schema: { type: string }

  headers:
    RequestId:
      description: The request's own `X-Request-Id`, or one that the server made up.
      required: true
      schema: { $ref: "#/components/schemas/RequestId" }
    AllowOrigin:
      description: The `cors-origin` setting, if there is one.
      schema: { type: string }
    ExposeHeaders:
      description: With `cors-origin`, lets scripts read `X-Request-Id` and `Retry-After`.
      schema: { type: string }
    Methods:
      description: The methods that this route takes.
      required: true
      schema: { type: string }

  responses:
    Ok:
      description: Yes.
      headers: *headers
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Status" }
          examples:
            ok:
              value: { status: ok }
    BadFraming:
      description: The headers leave it unclear where the request ends, or have not exactly one `Host`. The server closes the connection.
      headers: *headers
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            invalid_framing: { $ref: "#/components/examples/invalid_framing" }
    Unreadable:
      description: The body could not be read.
      headers: *headers
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            empty_body: { $ref: "#/components/examples/empty_body" }
            invalid_json: { $ref: "#/components/examples/invalid_json" }
            invalid_encoding: { $ref: "#/components/examples/invalid_encoding" }
            invalid_framing: { $ref: "#/components/examples/invalid_framing" }
    NotFound:
      description: There is no such route or file.
      headers: *headers
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            not_found: { $ref: "#/components/examples/not_found" }
    WrongMethod:
      description: The route was called with a method that it does not take.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
        Access-Control-Allow-Origin: { $ref: "#/components/headers/AllowOrigin" }
        Access-Control-Expose-Headers: { $ref: "#/components/headers/ExposeHeaders" }
        Allow: { $ref: "#/components/headers/Methods" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            method_not_allowed: { $ref: "#/components/examples/method_not_allowed" }
    TimedOut:
      description: The request had not all arrived after the server's `request-timeout`. The connection is then closed.
      headers: *headers
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            timed_out: { $ref: "#/components/examples/timed_out" }
    TooLarge:
      description: The request passes the limit in `limit_name`, and would do so again if repeated.
      headers: *headers
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            too_large: { $ref: "#/components/examples/too_large" }
    UnsupportedMedia:
      description: The body is a multipart upload, or is packed with something other than gzip.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
        Access-Control-Allow-Origin: { $ref: "#/components/headers/AllowOrigin" }
        Access-Control-Expose-Headers: { $ref: "#/components/headers/ExposeHeaders" }
        Accept-Encoding:
          description: The coding that is taken, if the request's was at fault.
          schema: { type: string, const: gzip }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            unsupported_media: { $ref: "#/components/examples/unsupported_media" }
    Unsolvable:
      description: The body was read, but a field, the grid or an option is wrong, or the rules leave no route.
      headers: *headers
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            missing_field: { $ref: "#/components/examples/missing_field" }
            duplicate_field: { $ref: "#/components/examples/duplicate_field" }
            unknown_field: { $ref: "#/components/examples/unknown_field" }
            not_a_grid: { $ref: "#/components/examples/not_a_grid" }
            empty_grid: { $ref: "#/components/examples/empty_grid" }
            ragged_grid: { $ref: "#/components/examples/ragged_grid" }
            invalid_cell: { $ref: "#/components/examples/invalid_cell" }
            ambiguous_layout: { $ref: "#/components/examples/ambiguous_layout" }
            invalid_option: { $ref: "#/components/examples/invalid_option" }
            no_route: { $ref: "#/components/examples/no_route" }
    Overloaded:
      description: The server had no memory or no solver thread for this request in time. The same request may succeed later.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
        Access-Control-Allow-Origin: { $ref: "#/components/headers/AllowOrigin" }
        Access-Control-Expose-Headers: { $ref: "#/components/headers/ExposeHeaders" }
        Retry-After:
          description: The seconds to wait before trying again.
          required: true
          schema: { type: integer, minimum: 1 }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            overloaded: { $ref: "#/components/examples/overloaded" }
    Draining:
      description: The server has been told to stop.
      headers: *headers
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            draining: { $ref: "#/components/examples/draining" }

  schemas:
    Grid:
      description: Rows of equal length, from top to bottom.
      type: array
      minItems: 1
      maxItems: 1000000
      items:
        type: array
        minItems: 1
        maxItems: 1000000
        items:
          description: What the room adds to the knight's health. `30.0` and `3e1` count as integers.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
    NumpyArray:
      description: |
        A `.npy` file, as `numpy.save` writes it, of integers or of whole `float32` or `float64`
        values. Its shape is `(rows, cols)` for one grid and `(grids, rows, cols)` for a batch.
        Options go in the query.
      type: string
      format: binary
    TextGrid:
      description: |
        A row on each line, its cells divided by tabs, semicolons, bars, commas or spaces. A title or header
        above the grid is skipped with a warning, and `#` starts a comment. A text that can be read in two
        ways is `ambiguous_layout`.
      type: string
    Route:
      description: A letter for each step, `R` for right and `D` for down, from the start to the exit.
      type: string
      pattern: "^[RDrd]*$"
    Room:
      description: A row and a column of the whole grid.
      type: array
      minItems: 2
      maxItems: 2
      items: { type: integer, minimum: 0 }
    End:
      description: The start or the exit. The defaults are the corners. The exit may lie neither above nor left of the start.
      oneOf:
        - description: A row and a column. A negative number counts from the far side, so -1 is the last.
          type: array
          minItems: 2
          maxItems: 2
          items: { type: integer, format: int32 }
        - description: The same, by name.
          type: object
          additionalProperties: false
          required: [row, col]
          properties:
            row: { type: integer, format: int32 }
            col: { type: integer, format: int32 }
        - description: The same, where `x` is the column and `y` the row.
          type: object
          additionalProperties: false
          required: [x, "y"]
          properties:
            x: { type: integer, format: int32 }
            "y": { type: integer, format: int32 }
        - description: The one room that holds this stored value. Under a legend, the tile may be flipped.
          type: object
          additionalProperties: false
          required: [tile]
          properties:
            tile: { type: integer, format: int32 }
        - type: "null"
    Table:
      description: For each room, the lowest health with which the knight can walk in and still finish, or `null` if there is none.
      type: array
      items:
        type: array
        items:
          oneOf:
            - $ref: "#/components/schemas/Health"
            - type: "null"
    Id:
      description: Your label for a grid. A string may take 256 bytes in UTF-8, and may not hold NUL.
      oneOf:
        - { type: string, maxLength: 256 }
        - { type: integer, format: int64, minimum: -9007199254740991, maximum: 9007199254740991 }
    RequestId:
      type: string
      pattern: "^[!-~]{1,128}$"
    Health:
      type: integer
      format: int64
      minimum: 1
    Question:
      description: A grid with options, or by itself.
      oneOf:
        - $ref: "#/components/schemas/SolveRequest"
        - $ref: "#/components/schemas/Grid"
    Walls:
      description: Rooms that hold one of these values, as stored, cannot be entered.
      type: array
      maxItems: 4096
      items: { type: integer, format: int32 }
    Rules:
      description: |
        The rules of a level. Each one that is left out or `null` is inherited from the batch or the
        query. An empty `walls` or `legend` that would replace an inherited one is `invalid_option`.
      type: [object, "null"]
      additionalProperties: false
      properties:
        walls:
          oneOf:
            - $ref: "#/components/schemas/Walls"
            - type: "null"
        legend:
          description: |
            The change of health that each stored value stands for. A wall wins over it, and a value
            that is in neither is `invalid_cell`.
          type: [object, "null"]
          maxProperties: 4096
          additionalProperties: { type: integer, format: int32 }
        max_hp:
          description: Healing above it is lost, and the knight cannot start above it.
          oneOf:
            - $ref: "#/components/schemas/Health"
            - type: "null"
    SolveRequest:
      description: The grid goes in `dungeon` or in `grid`. A field that is `null` counts as left out.
      type: object
      additionalProperties: false
      properties:
        dungeon: &optional_grid
          oneOf:
            - $ref: "#/components/schemas/Grid"
            - type: "null"
        grid: *optional_grid
        rules: { $ref: "#/components/schemas/Rules" }
        path:
          description: Add `path`, `moves`, `hp_after` and `weakest`.
          type: [boolean, "null"]
        table:
          description: Add `table`.
          type: [boolean, "null"]
        start: { $ref: "#/components/schemas/End" }
        exit: { $ref: "#/components/schemas/End" }
        echo:
          description: Add `dungeon`, `rules`, `start` and `exit` as they were understood.
          type: [boolean, "null"]
        check:
          description: A route of your own to rate.
          oneOf:
            - $ref: "#/components/schemas/Route"
            - type: "null"
        id:
          description: Comes back with the answer, or with a fault in the grid or the options.
          oneOf:
            - $ref: "#/components/schemas/Id"
            - type: "null"
      oneOf:
        - type: object
          required: [dungeon]
          properties:
            dungeon: { $ref: "#/components/schemas/Grid" }
        - type: object
          required: [grid]
          properties:
            grid: { $ref: "#/components/schemas/Grid" }
    Items:
      description: Up to `max-batch` questions.
      type: array
      items: { $ref: "#/components/schemas/Question" }
    BatchRequest:
      type: object
      additionalProperties: false
      required: [items]
      properties:
        items: { $ref: "#/components/schemas/Items" }
        rules: { $ref: "#/components/schemas/Rules" }
        path:
          description: The `path` of items that have none.
          type: [boolean, "null"]
        table:
          description: The `table` of items that have none.
          type: [boolean, "null"]
        start: { $ref: "#/components/schemas/End" }
        exit: { $ref: "#/components/schemas/End" }
        echo:
          description: The `echo` of items that have none.
          type: [boolean, "null"]
    Answer:
      type: object
      required: [min_hp, rows, cols]
      dependentRequired:
        path: [moves, hp_after, weakest]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        min_hp:
          description: The lowest starting health with which the knight can survive.
          $ref: "#/components/schemas/Health"
        rows: { type: integer, minimum: 1, maximum: 1000000 }
        cols: { type: integer, minimum: 1, maximum: 1000000 }
        path:
          description: The rooms of a best route as `[row, col]`. Where both steps are as good, it goes right.
          type: array
          minItems: 1
          items: { $ref: "#/components/schemas/Room" }
        moves:
          description: The same route as steps, `R` for right and `D` for down. Empty for a single room.
          type: string
          pattern: "^[RD]*$"
        hp_after:
          description: The health of a knight who set out with `min_hp`, after each room of `path`.
          type: array
          minItems: 1
          items: { $ref: "#/components/schemas/Health" }
        weakest:
          description: The first room of `path` with the lowest `hp_after`.
          $ref: "#/components/schemas/Room"
        table: { $ref: "#/components/schemas/Table" }
        dungeon:
          description: With `echo`, the cells as they are stored.
          $ref: "#/components/schemas/Grid"
        rules:
          description: With `echo`, the rules in use, if there are any.
          $ref: "#/components/schemas/Rules"
        start:
          description: With `echo`, the first room.
          $ref: "#/components/schemas/Room"
        exit:
          description: With `echo`, the last room.
          $ref: "#/components/schemas/Room"
        start_tile:
          description: With `echo`, the tile by which the request named the start, if it did.
          type: integer
        exit_tile:
          description: The same for the exit.
          type: integer
        check:
          description: The rating of the route in the request's `check`.
          type: object
          required: [min_hp, optimal]
          properties:
            min_hp:
              description: The starting health that this route takes; `null` if the rules let nobody survive it.
              oneOf:
                - $ref: "#/components/schemas/Health"
                - type: "null"
            optimal:
              description: True if no route takes less.
              type: boolean
            hp_after:
              description: With `path`, if the route can be survived, the health after each of its rooms.
              type: array
              minItems: 1
              items: { $ref: "#/components/schemas/Health" }
            weakest:
              description: If the route can be survived, its first room with the lowest health.
              $ref: "#/components/schemas/Room"
            blocked_at:
              description: If it cannot, its first room that is a wall, or that kills a knight who set out with `max_hp`.
              $ref: "#/components/schemas/Room"
        warnings: { $ref: "#/components/schemas/Warnings" }
    FailedItem:
      type: object
      required: [error]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        error: { $ref: "#/components/schemas/Problem" }
    BatchAnswer:
      type: object
      required: [results, failed]
      properties:
        results:
          description: In the order of the items.
          type: array
          items:
            oneOf:
              - $ref: "#/components/schemas/Answer"
              - $ref: "#/components/schemas/FailedItem"
        failed:
          description: How many results hold an `error`.
          type: integer
          minimum: 0
    Warnings:
      description: What was left out of a text grid. Absent if there are none.
      type: array
      minItems: 1
      maxItems: 8
      items: { $ref: "#/components/schemas/Warning" }
    Warning:
      type: object
      required: [code, detail]
      properties:
        code:
          description: A line of a text grid, or a column of labels, was left out.
          type: string
          enum: [skipped_line]
        detail:
          description: For people. The wording may change.
          type: string
    Problem:
      description: |
        An error, as RFC 9457 lays it out. A `no_route` also has `rows`, `cols` and `warnings` as an
        answer would, and `table` and the fields of `echo` if they were asked for.
      type: object
      required: [type, title, status, code, detail]
      dependentRequired:
        col: [row]
        limit: [limit_name]
        limit_name: [limit]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        type:
          description: "`urn:min-hp:` and the code."
          type: string
          pattern: "^urn:min-hp:[a-z_]+$"
        title:
          description: The code in plain words.
          type: string
        status:
          description: The HTTP status that belongs to the code.
          type: integer
          enum: [400, 404, 405, 408, 413, 415, 422, 503]
        code:
          description: For programs. The examples say what each one means.
          type: string
          enum:
            - empty_body
            - invalid_json
            - invalid_encoding
            - invalid_framing
            - not_found
            - method_not_allowed
            - timed_out
            - too_large
            - unsupported_media
            - missing_field
            - duplicate_field
            - unknown_field
            - not_a_grid
            - empty_grid
            - ragged_grid
            - invalid_cell
            - ambiguous_layout
            - invalid_option
            - no_route
            - overloaded
            - draining
        detail:
          description: The fault and its remedy, for people. The wording may change.
          type: string
        reason:
          description: If `detail` ends in advice that fits only HTTP, this is the rest of it.
          type: string
        hint:
          description: With `reason`, what that advice is about, so that a client can give its own. More may be added.
          type: string
          examples: [several_grids, contest_cases, one_grid, changed_on_the_way, gzip, not_gzip, shell_quotes, not_json, labels, choices, own_names]
        row:
          description: The grid's row that is at fault, from 0.
          type: integer
          minimum: 0
        col:
          description: The column of the cell that is at fault, from 0.
          type: integer
          minimum: 0
        line:
          description: The line of a text grid that is at fault, from 1.
          type: integer
          minimum: 1
        offset:
          description: How many bytes of the unpacked body precede the cell or row at fault or, roughly, a fault in JSON's syntax.
          type: integer
          format: int64
          minimum: 0
        length:
          description: The bytes of the cell or row at fault, in text or JSON. A batch's items have none.
          type: integer
          format: int64
          minimum: 0
        choices:
          description: With `ambiguous_layout`, queries to add to the request. One that makes no sense is absent.
          type: object
          properties:
            leave_out:
              description: Leaves out the doubtful line or column.
              type: string
            keep:
              description: Reads it as rooms.
              type: string
        fields:
          description: With `unknown_field`, the first 64 such names of the query, or of one object.
          type: array
          minItems: 1
          maxItems: 64
          items: { type: string }
        missing:
          description: With an `invalid_cell` for a legend, the stored values that it lacks, in order. Only the lowest 64 are given.
          type: array
          maxItems: 64
          items: { type: integer, format: int32 }
        cause:
          description: With `no_route`, `walls` if they alone block every route, and otherwise `max_hp`.
          type: string
          enum: [walls, max_hp]
        furthest:
          description: With `no_route`, the room that can be reached with the most steps, and then the upper one.
          oneOf:
            - $ref: "#/components/schemas/Room"
            - type: "null"
        picture:
          description: With `no_route`, the picture that `format` asked for.
          type: string
        rows: { type: integer, minimum: 1, maximum: 1000000 }
        cols: { type: integer, minimum: 1, maximum: 1000000 }
        table: { $ref: "#/components/schemas/Table" }
        dungeon: { $ref: "#/components/schemas/Grid" }
        rules: { $ref: "#/components/schemas/Rules" }
        start: { $ref: "#/components/schemas/Room" }
        exit: { $ref: "#/components/schemas/Room" }
        start_tile: { type: integer }
        exit_tile: { type: integer }
        warnings: { $ref: "#/components/schemas/Warnings" }
        limit:
          description: With `too_large`, the most that is allowed.
          type: integer
          format: int64
          minimum: 1
        limit_name:
          description: |
            With `too_large`, which limit. The first three are settings of the server.
            - `max-body`: bytes of the body.
            - `max-memory`: bytes of memory.
            - `max-batch`: items of a batch.
            - `side`: rows, or columns, of a grid.
            - `json`: bytes of JSON, apart from white space and the numbers and punctuation of grids.
            - `answer`: entries of every `path`, `table`, `dungeon`, `walls` and `legend` in the response.
            - `picture`: rooms of a grid that is drawn.
          type: string
          enum: [max-body, max-memory, max-batch, side, json, answer, picture]
    Status:
      type: object
      required: [status]
      properties:
        status: { type: string, const: ok }

  examples:
    empty_body:
      summary: The body holds only white space, or nothing
      value:
        type: urn:min-hp:empty_body
        title: Empty body
        status: 400
        code: empty_body
        detail: The input is empty. Give a grid, such as [[-2,-3,3],[-5,-10,1],[10,30,-5]].
    invalid_json:
      summary: The body is not strict JSON in UTF-8
      value:
        type: urn:min-hp:invalid_json
        title: Invalid JSON
        status: 400
        code: invalid_json
        detail: "Not valid JSON at line 1, column 14, near `]`: JSON allows no trailing comma. Remove
          the comma before this bracket."
        offset: 13
    invalid_encoding:
      summary: The gzip, UTF-16 or .npy data is damaged
      value:
        type: urn:min-hp:invalid_encoding
        title: Invalid encoding
        status: 400
        code: invalid_encoding
        detail: "The input is not valid gzip: it is cut off. Send the whole file unchanged, with
          --data-binary in curl, or leave out Content-Encoding."
        reason: "The input is not valid gzip: it is cut off."
        hint: not_gzip
    invalid_framing:
      summary: The headers disagree about where the body ends
      value:
        type: urn:min-hp:invalid_framing
        title: Invalid framing
        status: 400
        code: invalid_framing
        detail: "Where this request ends is unclear: it has both Content-Length and Transfer-Encoding.
          Send one Content-Length, or Transfer-Encoding: chunked alone."
    not_found:
      summary: No route has this path
      value:
        type: urn:min-hp:not_found
        title: Not found
        status: 404
        code: not_found
        detail: There is nothing at `/web/absent.js` on this port. Grids go to POST /min-hp, and GET /openapi.yaml
          lists all routes.
    method_not_allowed:
      summary: The route takes another method
      value:
        type: urn:min-hp:method_not_allowed
        title: Method not allowed
        status: 405
        code: method_not_allowed
        detail: /min-hp does not take GET. Use POST, with the input as the body.
    timed_out:
      summary: The upload took too long
      value:
        type: urn:min-hp:timed_out
        title: Timed out
        status: 408
        code: timed_out
        detail: The request had not all arrived after request-timeout, which is 0.5 s. Send it faster or send less, with gzip for instance, or raise request-timeout.
    too_large:
      summary: A limit was passed
      value:
        type: urn:min-hp:too_large
        title: Too large
        status: 413
        code: too_large
        detail: The grid has 90000 rooms, and a picture may have 40000. Ask for JSON.
        limit: 40000
        limit_name: picture
    unsupported_media:
      summary: The body is multipart, or packed in an unknown way
      value:
        type: urn:min-hp:unsupported_media
        title: Unsupported media
        status: 415
        code: unsupported_media
        detail: The Content-Encoding `br` is not supported. Send the body plain, or gzipped once.
    missing_field:
      summary: The object has no grid, or the batch no items
      value:
        type: urn:min-hp:missing_field
        title: Missing field
        status: 422
        code: missing_field
        detail: 'There is no `dungeon` field. Write {"dungeon": [[-2,-3],[-5,1]]}. The field `map` is not
          known. If it is a level editor''s own file, export its tile layer as CSV.'
    duplicate_field:
      summary: A field is given more than once
      value:
        type: urn:min-hp:duplicate_field
        title: Duplicate field
        status: 422
        code: duplicate_field
        detail: "A field is given twice, as `dungeon` and again as `grid`. Give it once."
    unknown_field:
      summary: A name is not known, or stands in the wrong place
      value:
        type: urn:min-hp:unknown_field
        title: Unknown field
        status: 422
        code: unknown_field
        detail: The field `walls` is not known here. `walls` belongs inside `rules`.
        fields: [walls]
    not_a_grid:
      summary: The value is not a list of rows
      value:
        type: urn:min-hp:not_a_grid
        title: Not a grid
        status: 422
        code: not_a_grid
        detail: Row 0 is a number, not an array. A grid is an array of rows, such as [[-2,-3],[-5,1]],
          even if it has only one.
        row: 0
        offset: 1
        length: 1
    empty_grid:
      summary: The grid has no rooms
      value:
        type: urn:min-hp:empty_grid
        title: Empty grid
        status: 422
        code: empty_grid
        detail: The grid has no rooms, so there is no answer. The smallest grid is [[0]].
    ragged_grid:
      summary: The rows differ in length
      value:
        type: urn:min-hp:ragged_grid
        title: Ragged grid
        status: 422
        code: ragged_grid
        detail: Row 1 (line 2) has 2 cells, but row 0 has 3. Make all rows equally long. If the text has
          titles or labels, `skip_rows=N` leaves out its first N lines, and `skip_cols=N` the first N cells
          of each row.
        reason: Row 1 (line 2) has 2 cells, but row 0 has 3. Make all rows equally long.
        hint: labels
        row: 1
        line: 2
        offset: 8
        length: 6
    invalid_cell:
      summary: A cell is not a 32-bit integer
      value:
        id: crypt
        type: urn:min-hp:invalid_cell
        title: Invalid cell
        status: 422
        code: invalid_cell
        detail: Row 0, column 1 is 1.5, which is not a whole number. Round it, or scale the whole grid.
        row: 0
        col: 1
        offset: 29
        length: 3
    ambiguous_layout:
      summary: A text grid can be read in two ways
      value:
        type: urn:min-hp:ambiguous_layout
        title: Ambiguous layout
        status: 422
        code: ambiguous_layout
        detail: The first row counts up, so it may be the labels of the columns. To leave it out, add
          `skip_rows=1`. To read every number as a room, add `skip_rows=0`.
        reason: The first row counts up, so it may be the labels of the columns.
        hint: choices
        line: 1
        choices: { leave_out: skip_rows=1, keep: skip_rows=0 }
    invalid_option:
      summary: An option's value cannot be used
      value:
        type: urn:min-hp:invalid_option
        title: Invalid option
        status: 422
        code: invalid_option
        detail: "`check` has 2 R and 1 D, but the way to the exit takes 2 R and 2 D."
    no_route:
      summary: The rules leave no route that can be survived
      value:
        type: urn:min-hp:no_route
        title: No route
        status: 422
        code: no_route
        detail: The walls block every route. The knight gets no further than row 0, column 0. The exit,
          row 0, column 1, is a wall.
        cause: walls
        furthest: [0, 0]
        rows: 1
        cols: 2
    overloaded:
      summary: The server is too busy
      value:
        type: urn:min-hp:overloaded
        title: Overloaded
        status: 503
        code: overloaded
        detail: This upload stalled while other requests were waiting for memory. Try again shortly.
    draining:
      summary: The server is stopping
      value:
        type: urn:min-hp:draining
        title: Draining
        status: 503
        code: draining
        detail: This server is shutting down. Use another replica.
