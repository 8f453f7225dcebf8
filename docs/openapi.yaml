# OpenApiTest holds this file against a running host.
openapi: 3.1.0
info:
  title: Cabinet
  version: 1.1.0
  description: |
    The HTTP routes of a Cabinet host, for players and for admins. Each tag names the page that explains its routes.
    Every GET also answers HEAD.

    The WebSockets are not among the paths. Three send JSON text, at once and whenever it changes:
    `/api/live` sends `{gameTypes, matches}`, `/api/rooms/{code}/live` a room, and `/api/admin/plugins/live` the answer
    of `listPlugins`. `/play` is an admission's `socketUrl`, and carries the packets of protocol.md.
servers: [{url: 'http://localhost:8080'}]
# For each operation that says nothing else.
security: [{admin: []}]
tags:
  - {name: playing, description: Seats and the ranked queue. See http.md and players.md.}
  - {name: rooms, description: Private rooms. See http.md.}
  - {name: results, description: 'Results, replays and leaderboards. See history.md and players.md.'}
  - {name: accounts, description: Accounts and profiles. See players.md.}
  - {name: files, description: What a client loads. See client.md and plugins.md.}
  - {name: monitoring, description: Health and figures. See http.md and console.md.}
  - {name: admin, description: 'Signing in, the audit log and backups. See admin.md and backup.md.'}
  - {name: plugins, description: The installed games. See plugins.md.}
  - {name: matches, description: 'Live matches, for admins. See console.md and site.md.'}
  - {name: moderation, description: Bans and erasures. See console.md.}
  - {name: players, description: 'What is held of players, for admins. See players.md.'}
  - {name: history, description: 'Records, replays and journals, for admins. See history.md and journal.md.'}
  - {name: webhooks, description: Results on their way to a site. See site.md.}

paths:
  /api/game-types:
    get:
      operationId: listGameTypes
      tags: [playing]
      summary: List the game types on offer
      security: []
      responses:
        '200':
          description: The game types.
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/GameType'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/matches:
    get:
      operationId: listMatches
      tags: [playing]
      summary: List the waiting and running public matches
      security: []
      responses:
        '200':
          description: The matches.
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/PublicMatch'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/game-types/{id}/join:
    parameters: [{$ref: '#/components/parameters/GameTypeId'}]
    post:
      operationId: quickPlay
      tags: [playing]
      summary: Take a seat in a public match
      security: [{}, {guest: []}, {token: []}, {admin: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Join'}}}}
      responses:
        '200': {$ref: '#/components/responses/Admission'}
        default: {$ref: '#/components/responses/Problem'}
  /api/game-types/{id}/queue:
    parameters: [{$ref: '#/components/parameters/GameTypeId'}]
    post:
      operationId: joinQueue
      tags: [playing]
      summary: Enter the ranked queue, or stay in it
      security: [{guest: []}, {token: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Join'}}}}
      responses:
        '200': {$ref: '#/components/responses/Wait'}
        '202': {$ref: '#/components/responses/Wait'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: leaveQueue
      tags: [playing]
      summary: Leave the ranked queue
      security: [{guest: []}, {token: []}]
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Problem'}
  /api/matches/{matchId}/watch:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: watchMatch
      tags: [playing]
      summary: Watch a public match
      security: [{}, {guest: []}, {token: []}, {admin: []}]
      responses:
        '200': {$ref: '#/components/responses/Admission'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rejoin:
    post:
      operationId: rejoinByTicket
      tags: [playing]
      summary: Go back to the seat of a ticket
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [ticket], properties: {ticket: {type: string, pattern: '^[0-9a-f]{32}$'}}}
      responses:
        '200': {$ref: '#/components/responses/Admission'}
        default: {$ref: '#/components/responses/Problem'}
  /api/matches/{matchId}/rejoin:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: rejoinMatch
      tags: [playing]
      summary: Go back to one's own seat without a ticket
      security: [{guest: []}, {token: []}]
      responses:
        '200': {$ref: '#/components/responses/Admission'}
        default: {$ref: '#/components/responses/Problem'}
  /api/me/open-matches:
    get:
      operationId: listOwnOpenMatches
      tags: [playing]
      summary: List the matches in which the caller has a seat
      security: [{guest: []}, {token: []}]
      responses:
        '200':
          description: The matches, those with the caller's turn first.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties: {items: {type: array, items: {$ref: '#/components/schemas/OpenMatch'}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/rooms:
    post:
      operationId: createRoom
      tags: [rooms]
      summary: Make a private room
      security: [{}, {guest: []}, {token: []}, {admin: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - {$ref: '#/components/schemas/RoomSettings'}
                - {type: object, required: [gameType], properties: {gameType: {type: string}}}
      responses:
        '201':
          description: The room and its key.
          content:
            application/json:
              schema:
                allOf:
                  - {$ref: '#/components/schemas/Room'}
                  - {type: object, required: [ownerKey], properties: {ownerKey: {type: string}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/rooms/{code}:
    parameters: [{$ref: '#/components/parameters/Code'}]
    get:
      operationId: getRoom
      tags: [rooms]
      summary: Read a room, with its secret options for its owner
      security: [{}, {roomKey: []}]
      responses:
        '200': {$ref: '#/components/responses/Room'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: configureRoom
      tags: [rooms]
      summary: Change a room's settings
      security: [{roomKey: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/RoomSettings'}}}}
      responses:
        '200': {$ref: '#/components/responses/Room'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rooms/{code}/qr.svg:
    parameters: [{$ref: '#/components/parameters/Code'}]
    get:
      operationId: getRoomQrCode
      tags: [rooms]
      summary: Draw a room's link as a QR code
      security: []
      responses:
        '200': {description: The QR code., content: {image/svg+xml: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/rooms/{code}/join:
    parameters: [{$ref: '#/components/parameters/Code'}]
    post:
      operationId: joinRoom
      tags: [rooms]
      summary: Take a seat in a room
      security: [{}, {guest: []}, {token: []}, {admin: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {allOf: [{$ref: '#/components/schemas/Join'}, {type: object, properties: {team: {type: string}}}]}
      responses:
        '200': {$ref: '#/components/responses/Admission'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rooms/{code}/watch:
    parameters: [{$ref: '#/components/parameters/Code'}]
    post:
      operationId: watchRoom
      tags: [rooms]
      summary: Watch a room's match
      security: [{}, {guest: []}, {token: []}, {admin: []}]
      responses:
        '200': {$ref: '#/components/responses/Admission'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rooms/{code}/screen:
    parameters: [{$ref: '#/components/parameters/Code'}]
    post:
      operationId: openScreen
      tags: [rooms]
      summary: Become a room's shared screen, also while it is empty
      security: [{roomKey: []}]
      responses:
        '200': {$ref: '#/components/responses/Admission'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rooms/{code}/result:
    parameters: [{$ref: '#/components/parameters/Code'}]
    get:
      operationId: getRoomResult
      tags: [rooms]
      summary: Read the result of a room's last match
      security: [{}, {guest: []}, {token: []}]
      responses:
        '200': {$ref: '#/components/responses/Result'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rooms/{code}/players/{seat}:
    parameters:
      - {$ref: '#/components/parameters/Code'}
      - {name: seat, in: path, required: true, schema: {type: integer}}
    patch:
      operationId: moveRoomPlayer
      tags: [rooms]
      summary: Move a player to another team
      security: [{roomKey: []}, {guest: []}, {token: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [team], properties: {team: {type: string}}}}}
      responses:
        '200': {$ref: '#/components/responses/Room'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: removeRoomPlayer
      tags: [rooms]
      summary: Remove a player and keep them out
      security: [{roomKey: []}]
      responses:
        '200': {$ref: '#/components/responses/Room'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rooms/{code}/removed/{id}:
    parameters: [{$ref: '#/components/parameters/Code'}, {name: id, in: path, required: true, schema: {type: string}}]
    delete:
      operationId: undoRoomRemoval
      tags: [rooms]
      summary: Let a removed player come back
      security: [{roomKey: []}]
      responses:
        '200': {$ref: '#/components/responses/Room'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rooms/{code}/start:
    parameters: [{$ref: '#/components/parameters/Code'}]
    post:
      operationId: startRoom
      tags: [rooms]
      summary: Start a room's match
      security: [{roomKey: []}]
      responses:
        '200': {$ref: '#/components/responses/Room'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rooms/{code}/play-in-public:
    parameters: [{$ref: '#/components/parameters/Code'}]
    post:
      operationId: playInPublic
      tags: [rooms]
      summary: Move a room's players into quick play as a party
      security: [{roomKey: []}]
      responses:
        '200': {$ref: '#/components/responses/Room'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rooms/{code}/rematch:
    parameters: [{$ref: '#/components/parameters/Code'}]
    post:
      operationId: rematchRoom
      tags: [rooms]
      summary: Have a room wait for another match
      security: [{roomKey: []}]
      responses:
        '200': {$ref: '#/components/responses/Room'}
        default: {$ref: '#/components/responses/Problem'}
  /api/matches/{matchId}/result:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: getResult
      tags: [results]
      summary: Read the result of a match that has ended
      security: [{}, {guest: []}, {token: []}, {admin: []}]
      responses:
        '200': {$ref: '#/components/responses/Result'}
        default: {$ref: '#/components/responses/Problem'}
  /api/matches/{matchId}/replay:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: getReplay
      tags: [results]
      summary: Download the replay of a match that has ended
      security: [{}, {guest: []}, {token: []}, {admin: []}]
      responses:
        '200': {$ref: '#/components/responses/Replay'}
        default: {$ref: '#/components/responses/Problem'}
  /api/me/matches:
    get:
      operationId: listOwnMatches
      tags: [results]
      summary: List the caller's past matches
      security: [{guest: []}, {token: []}]
      parameters: [{$ref: '#/components/parameters/Limit'}, {$ref: '#/components/parameters/Cursor'}]
      responses:
        '200': {$ref: '#/components/responses/MatchPage'}
        default: {$ref: '#/components/responses/Problem'}
  /api/game-types/{id}/leaderboard:
    parameters: [{$ref: '#/components/parameters/GameTypeId'}]
    get:
      operationId: getWinsLeaderboard
      tags: [results]
      summary: Read the leaderboard of wins
      security: [{}, {guest: []}, {token: []}]
      responses:
        '200':
          description: The best 100, and the caller.
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/WinsLine'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/game-types/{id}/scores:
    parameters: [{$ref: '#/components/parameters/GameTypeId'}]
    get:
      operationId: getScores
      tags: [results]
      summary: Read the leaderboard of ratings or of a statistic
      security: [{}, {guest: []}, {token: []}]
      parameters:
        - {name: board, in: query, schema: {type: string, default: rating}}
        - {name: period, in: query, schema: {type: string, enum: [day, week, all], default: all}}
        - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: A page of it.
          content:
            application/json:
              schema:
                type: object
                required: [lines, around, next]
                properties:
                  lines: {type: array, items: {$ref: '#/components/schemas/ScoreLine'}}
                  around: {type: array, items: {$ref: '#/components/schemas/ScoreLine'}}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /api/me/account:
    post:
      operationId: claimAccount
      tags: [accounts]
      summary: Claim a name for the caller's identity
      security: [{guest: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, password]
              properties: {name: {type: string}, password: {type: string, minLength: 8, maxLength: 200}}
      responses:
        '201': {$ref: '#/components/responses/Keys'}
        default: {$ref: '#/components/responses/Problem'}
  /api/sign-in:
    post:
      operationId: signIn
      tags: [accounts]
      summary: Open a session with a password
      security: [{}, {guest: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, password]
              properties: {name: {type: string}, password: {type: string}}
      responses:
        '200': {$ref: '#/components/responses/Keys'}
        default: {$ref: '#/components/responses/Problem'}
  /api/recovery:
    post:
      operationId: recoverAccount
      tags: [accounts]
      summary: Set a new password with the recovery code
      security: [{}, {guest: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, recoveryCode, newPassword]
              properties:
                name: {type: string}
                recoveryCode: {type: string}
                newPassword: {type: string, minLength: 8, maxLength: 200}
      responses:
        '200': {$ref: '#/components/responses/Keys'}
        default: {$ref: '#/components/responses/Problem'}
  /api/me/password:
    put:
      operationId: changePassword
      tags: [accounts]
      summary: Change the password and end every other session
      security: [{guest: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [password, newPassword]
              properties: {password: {type: string}, newPassword: {type: string, minLength: 8, maxLength: 200}}
      responses:
        '200': {$ref: '#/components/responses/Keys'}
        default: {$ref: '#/components/responses/Problem'}
  /api/me/sessions:
    get:
      operationId: listOwnSessions
      tags: [accounts]
      summary: List the caller's sessions
      security: [{guest: []}, {token: []}]
      responses:
        '200':
          description: The sessions.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties: {items: {type: array, items: {$ref: '#/components/schemas/Session'}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/me/sessions/{id}:
    parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
        description: A session's id, or current, or others.
    delete:
      operationId: endOwnSession
      tags: [accounts]
      summary: End a session, or all the others
      security: [{guest: []}, {token: []}]
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Problem'}
  /api/me:
    get:
      operationId: getOwnProfile
      tags: [accounts]
      summary: Read the caller's profile
      security: [{guest: []}, {token: []}]
      responses:
        '200': {$ref: '#/components/responses/Profile'}
        default: {$ref: '#/components/responses/Problem'}
  /api/me/export:
    get:
      operationId: exportOwnData
      tags: [accounts]
      summary: Download all that is held of the caller
      security: [{guest: []}, {token: []}]
      responses:
        '200':
          description: The player and their matches.
          content:
            application/json:
              schema:
                allOf:
                  - {$ref: '#/components/schemas/Player'}
                  - type: object
                    required: [matches]
                    properties: {matches: {type: array, items: {$ref: '#/components/schemas/PlayedMatch'}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/me/erasure:
    post:
      operationId: eraseSelf
      tags: [accounts]
      summary: Erase the caller
      security: [{guest: []}, {token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, properties: {password: {type: string, description: Required of an account.}}}
      responses:
        '200': {$ref: '#/components/responses/Erased'}
        default: {$ref: '#/components/responses/Problem'}
  /api/profile:
    get:
      operationId: getProfile
      tags: [accounts]
      summary: Read an account's profile
      security: []
      parameters: [{$ref: '#/components/parameters/AccountName'}]
      responses:
        '200': {$ref: '#/components/responses/Profile'}
        default: {$ref: '#/components/responses/Problem'}
  /api/profile/matches:
    get:
      operationId: listProfileMatches
      tags: [accounts]
      summary: List an account's public matches
      security: []
      parameters:
        - {$ref: '#/components/parameters/AccountName'}
        - {$ref: '#/components/parameters/Limit'}
        - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200': {$ref: '#/components/responses/MatchPage'}
        default: {$ref: '#/components/responses/Problem'}
  /client/cabinet-client.tgz:
    get:
      operationId: getClientPackage
      tags: [files]
      summary: Download the client package for npm
      security: []
      responses:
        '200': {description: The package., content: {application/gzip: {schema: {type: string, format: binary}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/game-types/{id}/types.d.ts:
    parameters: [{$ref: '#/components/parameters/GameTypeId'}]
    get:
      operationId: getGameTypings
      tags: [files]
      summary: Download a game type's types for TypeScript
      security: []
      responses:
        '200': {description: The types., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}
  /games/{hash}/schema/{gameType}.json:
    parameters: [{$ref: '#/components/parameters/Hash'}, {$ref: '#/components/parameters/GameType'}]
    get:
      operationId: getGameSchema
      tags: [files]
      summary: Read a version's schema
      security: []
      responses:
        '200':
          description: The schema.
          content: {application/json: {schema: {$ref: '#/components/schemas/GameSchema'}}}
        default: {$ref: '#/components/responses/Problem'}
  /games/{hash}/view/{path}:
    parameters:
      - {$ref: '#/components/parameters/Hash'}
      - name: path
        in: path
        required: true
        schema: {type: string}
        description: It may have slashes, which are sent as they are.
    get:
      operationId: getViewFile
      tags: [files]
      summary: Download one of a version's browser files
      security: []
      parameters:
        - {name: Range, in: header, schema: {type: string}}
        - {name: If-Range, in: header, schema: {type: string}}
        - {name: If-None-Match, in: header, schema: {type: string}}
      responses:
        '200': {description: The file., content: {'*/*': {schema: {type: string, format: binary}}}}
        '206': {description: The range., content: {'*/*': {schema: {type: string, format: binary}}}}
        '304': {description: The copy is good.}
        default: {$ref: '#/components/responses/Problem'}
  /api/view-errors/{hash}:
    parameters: [{$ref: '#/components/parameters/Hash'}]
    post:
      operationId: reportViewError
      tags: [files]
      summary: Report that a version's view threw
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [message]
              properties:
                message: {type: string}
                file: {type: string}
                line: {type: integer}
                column: {type: integer}
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Problem'}
  /healthz:
    get:
      operationId: getHealth
      tags: [monitoring]
      summary: Ask whether games can be joined
      security: []
      responses:
        '200': {description: They can., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}
  /metrics:
    get:
      operationId: getMetrics
      tags: [monitoring]
      summary: Read the figures as Prometheus text
      responses:
        '200': {description: The figures., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/console:
    get:
      operationId: getConsole
      tags: [monitoring]
      summary: Read the figures of each node
      responses:
        '200':
          description: The figures.
          content:
            application/json:
              schema:
                type: object
                required: [nodes]
                properties: {nodes: {type: array, items: {$ref: '#/components/schemas/NodeFigures'}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/session:
    get:
      operationId: getAdminSession
      tags: [admin]
      summary: Ask whether this browser is signed in as an admin
      security: []
      responses:
        '200':
          description: Whether it is.
          content: {application/json: {schema: {type: object, required: [admin], properties: {admin: {type: boolean}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/session:
    post:
      operationId: openAdminSession
      tags: [admin]
      summary: Trade the admin token for a cookie
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: closeAdminSession
      tags: [admin]
      summary: End the cookie's session
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/audit:
    get:
      operationId: listAuditEntries
      tags: [admin]
      summary: Read the audit log
      parameters:
        - {name: after, in: query, schema: {type: integer, format: int64}, description: The next of the page before.}
      responses:
        '200':
          description: A page of it, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/AuditEntry'}}
                  next: {type: [integer, 'null'], format: int64}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/backup:
    get:
      operationId: getBackup
      tags: [admin]
      summary: Download a backup
      responses:
        '200': {description: The backup., content: {application/zip: {schema: {type: string, format: binary}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/plugins:
    get:
      operationId: listPlugins
      tags: [plugins]
      summary: List the plugins and their versions
      responses:
        '200':
          description: The plugins.
          content:
            application/json:
              schema:
                type: object
                required: [plugins, refused, maxBytes]
                properties:
                  plugins: {type: array, items: {$ref: '#/components/schemas/Plugin'}}
                  refused: {type: array, items: {$ref: '#/components/schemas/RefusedFile'}}
                  maxBytes: {type: integer}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: installPlugin
      tags: [plugins]
      summary: Install a plugin; 200 says that it was there already
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema: {type: object, required: [file], properties: {file: {type: string, format: binary}}}
      responses:
        '200': {$ref: '#/components/responses/PluginChange'}
        '201': {$ref: '#/components/responses/PluginChange'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/plugins/{plugin}:
    parameters: [{$ref: '#/components/parameters/Plugin'}]
    delete:
      operationId: removePlugin
      tags: [plugins]
      summary: Remove a plugin
      responses:
        '200': {$ref: '#/components/responses/PluginChange'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/plugins/{plugin}/enable:
    parameters: [{$ref: '#/components/parameters/Plugin'}]
    post:
      operationId: enablePlugin
      tags: [plugins]
      summary: Enable a plugin
      responses:
        '200': {$ref: '#/components/responses/PluginChange'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/plugins/{plugin}/disable:
    parameters: [{$ref: '#/components/parameters/Plugin'}]
    post:
      operationId: disablePlugin
      tags: [plugins]
      summary: Disable a plugin
      responses:
        '200': {$ref: '#/components/responses/PluginChange'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/plugins/{plugin}/rollback:
    parameters: [{$ref: '#/components/parameters/Plugin'}]
    post:
      operationId: rollBackPlugin
      tags: [plugins]
      summary: Go back to an earlier version
      responses:
        '200': {$ref: '#/components/responses/PluginChange'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/plugins/{plugin}/versions/{version}:
    parameters: [{$ref: '#/components/parameters/Plugin'}, {$ref: '#/components/parameters/Version'}]
    delete:
      operationId: removePluginVersion
      tags: [plugins]
      summary: Remove one version
      responses:
        '200': {$ref: '#/components/responses/PluginChange'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/plugins/{plugin}/versions/{version}/enable:
    parameters: [{$ref: '#/components/parameters/Plugin'}, {$ref: '#/components/parameters/Version'}]
    post:
      operationId: enablePluginVersion
      tags: [plugins]
      summary: Make one version the current one
      responses:
        '200': {$ref: '#/components/responses/PluginChange'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/plugins/faults/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer, format: int64}}]
    get:
      operationId: getPluginFault
      tags: [plugins]
      summary: Read the stack trace of a version's fault
      responses:
        '200':
          description: The stack trace.
          content:
            application/json: {schema: {type: object, required: [stackTrace], properties: {stackTrace: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/matches:
    post:
      operationId: arrangeMatch
      tags: [matches]
      summary: Open a private match for named players
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - {$ref: '#/components/schemas/RoomSettings'}
                - type: object
                  required: [gameType, players]
                  properties:
                    gameType: {type: string}
                    players: {type: array, items: {$ref: '#/components/schemas/NamedPlayer'}, minItems: 1}
      responses:
        '201':
          description: The match, with the admissions in the players' order.
          content:
            application/json:
              schema:
                type: object
                required: [matchId, code, link, ownerKey, admissions]
                properties:
                  matchId: {type: string}
                  code: {type: string}
                  link: {type: string, format: uri}
                  ownerKey: {type: string}
                  admissions: {type: array, items: {$ref: '#/components/schemas/Admission'}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/matches/{matchId}/seats:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: listSeats
      tags: [matches]
      summary: List a match's seats
      responses:
        '200':
          description: The seats.
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Seat'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/matches/{matchId}/seats/{userId}:
    parameters:
      - {$ref: '#/components/parameters/MatchId'}
      - {name: userId, in: path, required: true, schema: {type: integer}}
    delete:
      operationId: kickPlayer
      tags: [matches]
      summary: Kick a player
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/matches/{matchId}/stop:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: stopMatch
      tags: [matches]
      summary: Stop a match
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/bans:
    get:
      operationId: listBans
      tags: [moderation]
      summary: List the bans in force
      responses:
        '200':
          description: The bans.
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Ban'}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: createBan
      tags: [moderation]
      summary: Ban an identity, an address or both
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                identity: {type: string}
                address: {type: string}
                name: {type: string, maxLength: 200}
                reason: {type: string, maxLength: 200}
                minutes: {type: [integer, 'null'], minimum: 1}
      responses:
        '201': {description: The ban., content: {application/json: {schema: {$ref: '#/components/schemas/Ban'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/bans/reach:
    get:
      operationId: getBanReach
      tags: [moderation]
      summary: Ask whom a ban of an identity, an address or both would hit
      parameters:
        - {name: identity, in: query, schema: {type: string}}
        - {name: address, in: query, schema: {type: string}}
      responses:
        '200':
          description: The identity's latest name, and the seats.
          content:
            application/json:
              schema:
                type: object
                required: [name, seats]
                properties:
                  name: {type: [string, 'null']}
                  seats: {type: array, items: {$ref: '#/components/schemas/Seat'}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/bans/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    delete:
      operationId: liftBan
      tags: [moderation]
      summary: Lift a ban
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Problem'}
  /api/chat-reports:
    post:
      operationId: reportChat
      tags: [moderation]
      summary: Report a line of chat that a seat was shown
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [ticket, line], properties: {ticket: {type: string}, line: {type: integer}}}
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/chat-reports:
    get:
      operationId: listChatReports
      tags: [moderation]
      summary: List the reported lines of chat
      responses:
        '200':
          description: The newest 100.
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/ChatReport'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/chat-reports/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    delete:
      operationId: dismissChatReport
      tags: [moderation]
      summary: Delete a report
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/erasures:
    post:
      operationId: erasePlayer
      tags: [moderation]
      summary: Erase a player by name or identity
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [player], properties: {player: {type: string}}}}}
      responses:
        '200': {$ref: '#/components/responses/Erased'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/profiles:
    get:
      operationId: searchPlayers
      tags: [players]
      summary: Find players by part of a name, or by an identity
      parameters: [{name: search, in: query, required: true, schema: {type: string}}]
      responses:
        '200':
          description: Up to 50 players.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties: {items: {type: array, items: {$ref: '#/components/schemas/FoundPlayer'}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/profiles/{id}:
    parameters: [{$ref: '#/components/parameters/Identity'}]
    get:
      operationId: getPlayer
      tags: [players]
      summary: Read what is held of a player
      responses:
        '200': {$ref: '#/components/responses/Player'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: renamePlayer
      tags: [players]
      summary: Rename a player
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [name], properties: {name: {type: string}}}}}
      responses:
        '200': {$ref: '#/components/responses/Player'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/profiles/{id}/saved/{gameType}:
    parameters: [{$ref: '#/components/parameters/Identity'}, {$ref: '#/components/parameters/GameType'}]
    patch:
      operationId: correctSavedData
      tags: [players]
      summary: Set or remove fields of a player's saved data
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                set: {type: object, additionalProperties: true}
                remove: {type: array, items: {type: string}}
      responses:
        '200': {$ref: '#/components/responses/Player'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/profiles/{id}/scores/{gameType}:
    parameters: [{$ref: '#/components/parameters/Identity'}, {$ref: '#/components/parameters/GameType'}]
    put:
      operationId: correctScore
      tags: [players]
      summary: Set a player's rating, or a best for all time
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [board, value]
              properties: {board: {type: string}, value: {type: integer}}
      responses:
        '200': {$ref: '#/components/responses/Player'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: removeScore
      tags: [players]
      summary: Take a player off a leaderboard
      parameters: [{name: board, in: query, required: true, schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/Player'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/profiles/{id}/reset:
    parameters: [{$ref: '#/components/parameters/Identity'}]
    post:
      operationId: resetAccount
      tags: [players]
      summary: End an account's password and sessions
      responses:
        '200': {$ref: '#/components/responses/Keys'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/profiles/{id}/sessions:
    parameters: [{$ref: '#/components/parameters/Identity'}]
    delete:
      operationId: signPlayerOut
      tags: [players]
      summary: Sign a player out everywhere
      responses:
        '200': {$ref: '#/components/responses/Player'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/history:
    get:
      operationId: listHistory
      tags: [history]
      summary: List the matches that fit a filter
      parameters:
        - {$ref: '#/components/parameters/OfGameType'}
        - {$ref: '#/components/parameters/OfVersion'}
        - {$ref: '#/components/parameters/OfPlayer'}
        - {$ref: '#/components/parameters/OfOutcome'}
        - {$ref: '#/components/parameters/From'}
        - {$ref: '#/components/parameters/To'}
        - {$ref: '#/components/parameters/Limit'}
        - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200': {$ref: '#/components/responses/MatchPage'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/history.csv:
    get:
      operationId: exportHistoryAsCsv
      tags: [history]
      summary: Download the matches that fit a filter, as CSV
      parameters:
        - {$ref: '#/components/parameters/OfGameType'}
        - {$ref: '#/components/parameters/OfVersion'}
        - {$ref: '#/components/parameters/OfPlayer'}
        - {$ref: '#/components/parameters/OfOutcome'}
        - {$ref: '#/components/parameters/From'}
        - {$ref: '#/components/parameters/To'}
      responses:
        '200': {description: A row for each standing., content: {text/csv: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/history.json:
    get:
      operationId: exportHistoryAsJson
      tags: [history]
      summary: Download the matches that fit a filter, as JSON
      parameters:
        - {$ref: '#/components/parameters/OfGameType'}
        - {$ref: '#/components/parameters/OfVersion'}
        - {$ref: '#/components/parameters/OfPlayer'}
        - {$ref: '#/components/parameters/OfOutcome'}
        - {$ref: '#/components/parameters/From'}
        - {$ref: '#/components/parameters/To'}
      responses:
        '200':
          description: The records.
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/MatchRecord'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/history/{matchId}:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: getMatchRecord
      tags: [history]
      summary: Read a match's record, also while it runs
      responses:
        '200':
          description: The record.
          content:
            application/json:
              schema:
                allOf:
                  - {$ref: '#/components/schemas/MatchRecord'}
                  - {$ref: '#/components/schemas/Verdict'}
                  - type: object
                    required: [journal]
                    properties: {journal: {type: [string, 'null'], enum: [live, asleep, crashed, null]}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/history/{matchId}/replay:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: getRecordedReplay
      tags: [history]
      summary: Download a match's replay, also while it runs
      responses:
        '200': {$ref: '#/components/responses/Replay'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/history/{matchId}/journal:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: getJournal
      tags: [history]
      summary: Download the journal of a match that runs, sleeps or has crashed
      responses:
        '200':
          description: The journal.
          content: {application/octet-stream: {schema: {type: string, format: binary}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/played-game-types:
    get:
      operationId: listPlayedGameTypes
      tags: [history]
      summary: List the game types that the history has
      responses:
        '200':
          description: The game types.
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Named'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/journals:
    get:
      operationId: getJournalUsage
      tags: [history]
      summary: Count the journals that are kept
      responses:
        '200':
          description: Their numbers and size.
          content:
            application/json:
              schema:
                type: object
                required: [live, asleep, crashed, bytes]
                properties:
                  live: {type: integer, format: int64}
                  asleep: {type: integer, format: int64}
                  crashed: {type: integer, format: int64}
                  bytes: {type: integer, format: int64}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/replays:
    get:
      operationId: getReplayUsage
      tags: [history]
      summary: Read the size and caps of the replays
      responses:
        '200': {$ref: '#/components/responses/ReplayUsage'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/replays/retention:
    put:
      operationId: setReplayRetention
      tags: [history]
      summary: Cap the replays; null is no cap
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Retention'}}}}
      responses:
        '200': {$ref: '#/components/responses/ReplayUsage'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/webhooks:
    get:
      operationId: getWebhookStatus
      tags: [webhooks]
      summary: List the results that the site has not taken
      responses:
        '200':
          description: The receiver and the latest 100 failures.
          content:
            application/json:
              schema:
                type: object
                required: [receiver, undelivered, failures]
                properties:
                  receiver: {type: [string, 'null']}
                  undelivered: {type: integer}
                  failures: {type: array, items: {$ref: '#/components/schemas/WebhookFailure'}}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/webhooks/resend:
    post:
      operationId: resendFailedResults
      tags: [webhooks]
      summary: Post again every result that has failed
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/webhooks/{matchId}/resend:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: resendResult
      tags: [webhooks]
      summary: Post a match's result again
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Problem'}

components:
  securitySchemes:
    guest:
      type: apiKey
      in: header
      name: Cabinet-Guest
      description: "32 hex digits that the client makes up and keeps secret, or the 64 of an account's session."
    token: {type: apiKey, in: header, name: Cabinet-Token, description: A JWT from the operator's site.}
    roomKey: {type: apiKey, in: header, name: Cabinet-Room-Key, description: A room's ownerKey.}
    admin:
      type: http
      scheme: bearer
      description: The admin token. The host's own pages send the cookie of openAdminSession instead.
  parameters:
    GameTypeId: {name: id, in: path, required: true, schema: {type: string}}
    GameType: {name: gameType, in: path, required: true, schema: {type: string}}
    MatchId: {name: matchId, in: path, required: true, schema: {type: string}}
    Code: {name: code, in: path, required: true, schema: {type: string}}
    Identity: {name: id, in: path, required: true, schema: {type: string, pattern: '^[0-9a-f]{32}$'}}
    Plugin: {name: plugin, in: path, required: true, schema: {type: string}}
    Version: {name: version, in: path, required: true, schema: {type: string}}
    Hash: {name: hash, in: path, required: true, schema: {type: string}, description: The SHA-256 of a version's file.}
    AccountName: {name: name, in: query, required: true, schema: {type: string}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
    Cursor: {name: cursor, in: query, schema: {type: string}, description: The next of the page before.}
    OfGameType: {name: gameType, in: query, schema: {type: string}}
    OfVersion: {name: version, in: query, schema: {type: string}}
    OfPlayer: {name: player, in: query, schema: {type: string}, description: A whole name or an identity.}
    OfOutcome:
      name: outcome
      in: query
      schema: {type: string, enum: [finished, crashed, stopped, interrupted, running]}
    From: {name: from, in: query, schema: {type: string}, description: 'A day in UTC, or a time.'}
    To: {name: to, in: query, schema: {type: string}, description: 'A day (included), or a time (not).'}
  responses:
    Problem:
      description: A refusal or a failure, as in RFC 9457. A 503 has Retry-After.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Done: {description: Done.}
    Admission: {description: A seat., content: {application/json: {schema: {$ref: '#/components/schemas/Admission'}}}}
    Room: {description: The room., content: {application/json: {schema: {$ref: '#/components/schemas/Room'}}}}
    Result: {description: The result., content: {application/json: {schema: {$ref: '#/components/schemas/Result'}}}}
    Wait:
      description: How the wait stands. With 200 it has a ticket.
      content: {application/json: {schema: {$ref: '#/components/schemas/Wait'}}}
    MatchPage:
      description: A page of matches, latest start first.
      content:
        application/json:
          schema:
            type: object
            required: [items, next]
            properties:
              items: {type: array, items: {$ref: '#/components/schemas/MatchSummary'}}
              next: {type: [string, 'null']}
    Replay: {description: The replay., content: {application/octet-stream: {schema: {type: string, format: binary}}}}
    ReplayUsage:
      description: The size and caps of the replays.
      content: {application/json: {schema: {$ref: '#/components/schemas/ReplayUsage'}}}
    Keys:
      description: The name, and whichever secrets are new.
      content: {application/json: {schema: {$ref: '#/components/schemas/Keys'}}}
    Profile: {description: The profile., content: {application/json: {schema: {$ref: '#/components/schemas/Profile'}}}}
    Player:
      description: What is held of the player.
      content: {application/json: {schema: {$ref: '#/components/schemas/Player'}}}
    Erased:
      description: How many matches the player was erased from.
      content: {application/json: {schema: {type: object, required: [matches], properties: {matches: {type: integer}}}}}
    PluginChange:
      description: What changed.
      content: {application/json: {schema: {$ref: '#/components/schemas/PluginChange'}}}
  schemas:
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        userId: {type: integer, description: Of a refused join. Its top byte is the error.}
        reason:
          type: string
          enum: [left, lapsed, timed-out, removed, kicked, refused, dismissed, banned, expired, unmatched, moved,
            finished, crashed, stopped, interrupted, asleep, origin, playing-elsewhere, unreadable-data, signed-out,
            bad-token, sign-in-required]
        matchId: {type: string}
        name: {type: string}
        until: {type: string, format: date-time}
        ticket: {type: string, pattern: '^[0-9a-f]{32}$'}
    Options:
      type: object
      additionalProperties: {type: [number, boolean, string]}
      description: Values by the name of the option.
    Protocol: {type: integer, enum: [1, 2, 3], description: '1 is plain UDP, 2 WebSocket and 3 sealed UDP.'}
    Phase: {type: string, enum: [waiting, running, ended]}
    Outcome: {type: string, enum: [finished, crashed, stopped, interrupted]}
    Leader: {type: string, enum: [HIGHEST, LOWEST, HIGHEST_TOTAL, LOWEST_TOTAL]}
    Audience: {type: string, enum: [everyone, owner, team, targeters, screens, where]}
    Codec:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [int, float, bool, string, enum, optional, list, entity, player, struct, grid]}
        wire: {type: string, enum: [u8, i8, u16, i16, i32]}
        min: {type: number}
        max: {type: number}
        maxBytes: {type: integer}
        values: {type: array, items: {type: string}}
        of: {$ref: '#/components/schemas/Codec'}
        fields: {type: array, items: {$ref: '#/components/schemas/NamedCodec'}}
        width: {type: integer}
        height: {type: integer}
        chunk: {type: integer}
        large: {type: boolean}
    NamedCodec:
      type: object
      required: [name, codec]
      properties: {name: {type: string}, codec: {$ref: '#/components/schemas/Codec'}}
    SentEvent:
      type: object
      required: [name, audience, spectators, codec]
      properties:
        name: {type: string}
        audience: {$ref: '#/components/schemas/Audience'}
        spectators: {type: boolean}
        codec: {$ref: '#/components/schemas/Codec'}
    SentComponent:
      allOf:
        - {$ref: '#/components/schemas/SentEvent'}
        - type: object
          required: [system, function, everyTicks]
          properties: {system: {type: integer}, function: {type: integer}, everyTicks: {type: integer}}
    GameSchema:
      type: object
      required: [id, name, tickRate, teams, howToPlay, systems, components, events, inputs, commands]
      properties:
        id: {type: string}
        name: {type: string}
        tickRate: {type: integer}
        teams: {type: array, items: {type: string}}
        howToPlay: {type: array, items: {type: string}}
        systems: {type: array, items: {type: string}}
        components: {type: array, items: {$ref: '#/components/schemas/SentComponent'}}
        events: {type: array, items: {$ref: '#/components/schemas/SentEvent'}}
        inputs: {type: array, items: {$ref: '#/components/schemas/NamedCodec'}}
        commands: {type: array, items: {$ref: '#/components/schemas/NamedCodec'}}
        features:
          type: object
          required: [endless, runsWhileWaiting, screens, screenCommands]
          properties:
            endless: {type: boolean}
            runsWhileWaiting: {type: boolean}
            screens: {type: boolean}
            screenCommands: {type: array, items: {$ref: '#/components/schemas/NamedCodec'}}
    Option:
      type: object
      required: [name, label, codec, default, secret]
      properties:
        name: {type: string}
        label: {type: string}
        codec: {$ref: '#/components/schemas/Codec'}
        default: {type: [number, boolean, string]}
        secret: {type: boolean}
    Board:
      type: object
      required: [id, name, leader]
      properties:
        id: {type: string}
        name: {type: string}
        leader: {anyOf: [{$ref: '#/components/schemas/Leader'}, {type: 'null'}]}
    Named: {type: object, required: [id, name], properties: {id: {type: string}, name: {type: string}}}
    GameType:
      type: object
      required: [id, version, name, minPlayers, maxPlayers, tickRate, howToPlay, teams, bots, joinsMidMatch,
        endless, screens, picture, sleepsForSeconds, rankedPlayers, leaderboards, roomOptions, playerOptions]
      properties:
        id: {type: string}
        version: {type: string}
        name: {type: string}
        minPlayers: {type: integer}
        maxPlayers: {type: integer}
        tickRate: {type: integer}
        howToPlay: {type: array, items: {type: string}}
        teams: {type: array, items: {type: string}}
        bots: {type: boolean}
        joinsMidMatch: {type: boolean}
        endless: {type: boolean}
        screens: {type: boolean}
        picture: {type: [string, 'null'], description: A path from the host's root.}
        sleepsForSeconds: {type: [integer, 'null'], format: int64}
        rankedPlayers: {type: [integer, 'null']}
        leaderboards: {type: array, items: {$ref: '#/components/schemas/Board'}}
        roomOptions: {type: array, items: {$ref: '#/components/schemas/Option'}}
        playerOptions: {type: array, items: {$ref: '#/components/schemas/Option'}}
    PublicMatch:
      type: object
      required: [matchId, gameType, version, state, players, bots, maxPlayers, spectators, startedAt]
      properties:
        matchId: {type: string}
        gameType: {type: string}
        version: {type: string}
        state: {type: string, enum: [waiting, running]}
        players: {type: integer}
        bots: {type: integer}
        maxPlayers: {type: integer}
        spectators: {type: integer}
        startedAt: {type: [string, 'null'], format: date-time}
    Join:
      type: object
      required: [protocol]
      properties:
        name: {type: string, description: 'Required, unless an account or a token gives the name.'}
        protocol: {$ref: '#/components/schemas/Protocol'}
        options: {$ref: '#/components/schemas/Options'}
    Admission:
      type: object
      required: [userId, ticket, host, port, socketUrl, schemaUrl, viewUrl, matchId, gameType, version, name]
      properties:
        userId: {type: integer}
        ticket: {type: string, pattern: '^[0-9a-f]{32}$'}
        key: {type: string, pattern: '^[0-9a-f]{32}$', description: For protocol 3 only.}
        room: {type: string, description: 'Only from a backend: the code of its room.'}
        stayId: {type: string, description: 'In an endless match: the ID that the result of this seat will have.'}
        screen: {type: boolean, description: Only for a room's shared screen.}
        host: {type: string}
        port: {type: integer}
        socketUrl: {type: string, format: uri}
        schemaUrl: {type: string, format: uri}
        viewUrl: {type: [string, 'null'], format: uri}
        matchId: {type: string}
        gameType: {type: string}
        version: {type: string}
        name: {type: string}
    OpenMatch:
      type: object
      required: [matchId, gameType, gameName, room, startedAt, players, asleep, sleepsUntil, yourTurn]
      properties:
        matchId: {type: string}
        gameType: {type: string}
        gameName: {type: string}
        room: {type: [string, 'null']}
        startedAt: {type: string, format: date-time}
        players: {type: array, items: {type: string}}
        asleep: {type: boolean}
        sleepsUntil: {type: [string, 'null'], format: date-time}
        yourTurn: {type: boolean}
    Wait:
      type: object
      required: [ticket, rating, range, waitedSeconds, usualSeconds, waiting]
      properties:
        ticket: {type: [string, 'null'], pattern: '^[0-9a-f]{32}$'}
        rating: {type: integer}
        range: {type: [integer, 'null']}
        waitedSeconds: {type: integer, format: int64}
        usualSeconds: {type: [integer, 'null'], format: int64}
        waiting: {type: integer, format: int64}
    RoomSettings: {type: object, properties: {options: {$ref: '#/components/schemas/Options'}, bots: {type: boolean}}}
    RoomPlayer:
      type: object
      required: [seat, name, connected, team]
      properties:
        seat: {type: integer}
        name: {type: string}
        connected: {type: boolean}
        team: {type: [string, 'null']}
    Room:
      type: object
      required: [code, link, gameType, game, state, asleep, arranged, round, matchId, options, bots, players, openTeams,
        removed, obstacle]
      properties:
        code: {type: string}
        link: {type: string, format: uri}
        gameType: {type: string}
        game: {anyOf: [{$ref: '#/components/schemas/GameType'}, {type: 'null'}]}
        state: {$ref: '#/components/schemas/Phase'}
        asleep: {type: boolean}
        arranged: {type: boolean}
        round: {type: integer}
        matchId: {type: [string, 'null']}
        options: {$ref: '#/components/schemas/Options'}
        bots: {type: boolean}
        players: {type: array, items: {$ref: '#/components/schemas/RoomPlayer'}}
        openTeams: {type: array, items: {type: string}}
        removed: {type: array, items: {$ref: '#/components/schemas/Named'}}
        obstacle: {type: [string, 'null']}
    Standing:
      type: object
      required: [place, name, player, bot, team, teamScore, dropped, statistics]
      properties:
        place: {type: [integer, 'null']}
        name: {type: string}
        player: {type: integer}
        bot: {type: boolean}
        team: {type: [string, 'null']}
        teamScore: {type: [integer, 'null']}
        dropped: {type: boolean}
        statistics: {type: object, additionalProperties: {type: integer}}
    TeamStanding:
      type: object
      required: [name, place, score]
      properties: {name: {type: string}, place: {type: integer}, score: {type: [integer, 'null']}}
    Verdict:
      type: object
      required: [draw, teams]
      properties: {draw: {type: boolean}, teams: {type: array, items: {$ref: '#/components/schemas/TeamStanding'}}}
    RatingMove: {type: object, required: [before, after], properties: {before: {type: integer}, after: {type: integer}}}
    Result:
      allOf:
        - {$ref: '#/components/schemas/Verdict'}
        - type: object
          required: [matchId, gameType, gameName, version, outcome, inPrivateRoom, ranked, startedAt, endedAt,
            standings, ratings, you, link]
          properties:
            matchId: {type: string}
            gameType: {type: string}
            gameName: {type: string}
            version: {type: string}
            outcome: {$ref: '#/components/schemas/Outcome'}
            inPrivateRoom: {type: boolean}
            ranked: {type: boolean}
            startedAt: {type: string, format: date-time}
            endedAt: {type: [string, 'null'], format: date-time}
            standings: {type: array, items: {$ref: '#/components/schemas/Standing'}}
            ratings: {type: [object, 'null'], additionalProperties: {$ref: '#/components/schemas/RatingMove'}}
            you: {type: [integer, 'null']}
            link: {type: string, format: uri}
            stay: {$ref: '#/components/schemas/Stay'}
            endless: {type: boolean, description: Only for an endless match itself.}
    MatchSummary:
      allOf:
        - {$ref: '#/components/schemas/Verdict'}
        - type: object
          required: [matchId, gameType, gameName, version, outcome, presumed, inPrivateRoom, startedAt, endedAt, people,
            bots, winners, place, team]
          properties:
            matchId: {type: string}
            gameType: {type: string}
            gameName: {type: string}
            version: {type: string}
            outcome: {anyOf: [{$ref: '#/components/schemas/Outcome'}, {type: 'null'}]}
            presumed: {type: boolean}
            inPrivateRoom: {type: boolean}
            startedAt: {type: string, format: date-time}
            endedAt: {type: [string, 'null'], format: date-time}
            people: {type: integer}
            bots: {type: integer}
            winners: {type: array, items: {type: string}}
            place: {type: [integer, 'null']}
            team: {type: [string, 'null']}
            stay: {$ref: '#/components/schemas/Stay'}
            endless: {type: boolean, description: Only for an endless match itself.}
            stayOf: {type: string, description: Whose stay it is.}
    Stay:
      type: object
      description: Only for one person's stay in an endless match.
      required: [matchId, among]
      properties: {matchId: {type: string}, among: {type: integer}}
    ChatReport:
      type: object
      required: [id, at, matchId, gameName, reporter, lines]
      properties:
        id: {type: string}
        at: {type: string, format: date-time}
        matchId: {type: string}
        gameName: {type: string}
        reporter: {anyOf: [{$ref: '#/components/schemas/Person'}, {type: 'null'}]}
        lines:
          type: array
          items:
            type: object
            required: [speaker, text, reported]
            properties: {speaker: {$ref: '#/components/schemas/Person'}, text: {type: string}, reported: {type: boolean}}
    Person:
      type: object
      required: [name, identity]
      properties: {name: {type: string}, identity: {type: [string, 'null'], pattern: '^[0-9a-f]{32}$'}}
    Fault:
      type: object
      required: [summary, stackTrace, stuck, external]
      properties:
        summary: {type: string}
        stackTrace: {type: string}
        stuck: {type: boolean}
        external: {type: boolean}
    Stakes:
      type: object
      required: [ranked, rated, leaderboards]
      properties:
        ranked: {type: boolean}
        rated: {type: boolean}
        leaderboards:
          type: array
          items:
            type: object
            required: [statistic, leader]
            properties: {statistic: {type: string}, leader: {$ref: '#/components/schemas/Leader'}}
    MatchRecord:
      type: object
      required: [matchId, gameType, gameName, version, hash, node, room, seed, options, startedAt, endedAt, outcome,
        presumed, fault, standings, people, stakes, ratings]
      properties:
        matchId: {type: string}
        gameType: {type: string}
        gameName: {type: string}
        version: {type: string}
        hash: {type: string}
        node: {type: string}
        room: {type: [string, 'null']}
        seed: {type: string, pattern: '^-?[0-9]+$'}
        options: {$ref: '#/components/schemas/Options'}
        startedAt: {type: string, format: date-time}
        endedAt: {type: [string, 'null'], format: date-time}
        outcome: {anyOf: [{$ref: '#/components/schemas/Outcome'}, {type: 'null'}]}
        presumed: {type: boolean}
        fault: {anyOf: [{$ref: '#/components/schemas/Fault'}, {type: 'null'}]}
        standings: {type: array, items: {$ref: '#/components/schemas/Standing'}}
        people: {type: object, additionalProperties: {$ref: '#/components/schemas/Person'}}
        stakes: {anyOf: [{$ref: '#/components/schemas/Stakes'}, {type: 'null'}]}
        ratings: {type: [object, 'null'], additionalProperties: {$ref: '#/components/schemas/RatingMove'}}
        stay: {$ref: '#/components/schemas/Stay'}
        endless: {type: boolean, description: Only for an endless match itself.}
    WinsLine:
      type: object
      required: [rank, name, played, wins, beaten, you]
      properties:
        rank: {type: [integer, 'null']}
        name: {type: string}
        played: {type: integer}
        wins: {type: integer}
        beaten: {type: integer, format: int64}
        you: {type: boolean}
    ScoreLine:
      type: object
      required: [rank, name, claimed, value, you]
      properties:
        rank: {type: integer, format: int64}
        name: {type: string}
        claimed: {type: boolean}
        value: {type: integer, format: int64}
        you: {type: boolean}
    Keys:
      type: object
      required: [name, secret, recoveryCode]
      properties: {name: {type: string}, secret: {type: [string, 'null']}, recoveryCode: {type: [string, 'null']}}
    Session:
      type: object
      required: [id, device, begunAt, usedAt, current]
      properties:
        id: {type: string}
        device: {type: string}
        begunAt: {type: string, format: date-time}
        usedAt: {type: string, format: date-time}
        current: {type: boolean}
    Best:
      allOf:
        - {$ref: '#/components/schemas/Board'}
        - {type: object, required: [value], properties: {value: {type: integer, format: int64}}}
    GameProfile:
      type: object
      required: [gameType, gameName, rating, ratedMatches, bests]
      properties:
        gameType: {type: string}
        gameName: {type: string}
        rating: {type: [integer, 'null']}
        ratedMatches: {type: integer}
        bests: {type: array, items: {$ref: '#/components/schemas/Best'}}
    Profile:
      type: object
      required: [name, claimed, since, games]
      properties:
        name: {type: [string, 'null']}
        claimed: {type: boolean}
        since: {type: [string, 'null'], format: date-time}
        games: {type: array, items: {$ref: '#/components/schemas/GameProfile'}}
    Rating:
      type: object
      required: [mu, sigma, played]
      properties: {mu: {type: number}, sigma: {type: number}, played: {type: integer}}
    Player:
      allOf:
        - {$ref: '#/components/schemas/Profile'}
        - type: object
          required: [id, lastSeen, ratings, saved, sessions]
          properties:
            id: {type: string, pattern: '^[0-9a-f]{32}$'}
            lastSeen: {type: [string, 'null'], format: date-time}
            ratings: {type: object, additionalProperties: {$ref: '#/components/schemas/Rating'}}
            saved: {type: object, additionalProperties: {type: object, additionalProperties: true}}
            sessions: {type: array, items: {$ref: '#/components/schemas/Session'}}
    PlayedMatch:
      type: object
      required: [matchId, gameType, version, startedAt, outcome, inPrivateRoom, lines]
      properties:
        matchId: {type: string}
        gameType: {type: string}
        version: {type: string}
        startedAt: {type: string, format: date-time}
        outcome: {anyOf: [{$ref: '#/components/schemas/Outcome'}, {type: 'null'}]}
        inPrivateRoom: {type: boolean}
        lines: {type: array, items: {$ref: '#/components/schemas/Standing'}}
    FoundPlayer:
      type: object
      required: [id, name, claimed, firstSeen, lastSeen]
      properties:
        id: {type: string, pattern: '^[0-9a-f]{32}$'}
        name: {type: string}
        claimed: {type: boolean}
        firstSeen: {type: string, format: date-time}
        lastSeen: {type: string, format: date-time}
    NamedPlayer:
      type: object
      required: [name]
      properties:
        name: {type: string}
        sub: {type: string}
        identity: {type: string, pattern: '^[0-9a-f]{32}$'}
        team: {type: string}
        options: {$ref: '#/components/schemas/Options'}
        claims: {type: object, additionalProperties: true}
        protocol: {$ref: '#/components/schemas/Protocol'}
    Seat:
      type: object
      required: [userId, name, identity, address, spectator, connected, matchId, gameName]
      properties:
        userId: {type: integer}
        name: {type: string}
        identity: {type: [string, 'null'], pattern: '^[0-9a-f]{32}$'}
        address: {type: string}
        spectator: {type: boolean}
        connected: {type: boolean}
        matchId: {type: string}
        gameName: {type: string}
    Ban:
      type: object
      required: [id, name, identity, address, reason, createdAt, expiresAt]
      properties:
        id: {type: string}
        name: {type: [string, 'null']}
        identity: {type: [string, 'null']}
        address: {type: [string, 'null']}
        reason: {type: string}
        createdAt: {type: string, format: date-time}
        expiresAt: {type: [string, 'null'], format: date-time}
    AuditEntry:
      type: object
      required: [id, doneAt, actor, address, request, action, status, playerName, identity, matchId]
      properties:
        id: {type: integer, format: int64}
        doneAt: {type: string, format: date-time}
        actor: {type: string}
        address: {type: [string, 'null']}
        request: {type: [string, 'null']}
        action: {type: [string, 'null']}
        status: {type: [integer, 'null']}
        playerName: {type: [string, 'null']}
        identity: {type: [string, 'null']}
        matchId: {type: [string, 'null']}
    PluginChange:
      type: object
      required: [plugin, version, hash, gameTypes, changed, message]
      properties:
        plugin: {type: string}
        version: {type: string}
        hash: {type: string}
        gameTypes: {type: array, items: {type: string}}
        changed: {type: boolean}
        message: {type: string}
    PluginFault:
      type: object
      required: [id, sha256, happenedAt, summary]
      properties:
        id: {type: integer, format: int64}
        sha256: {type: string}
        happenedAt: {type: string, format: date-time}
        summary: {type: string}
    ViewError:
      type: object
      required: [id, sha256, message, place, reports, lastAt]
      properties:
        id: {type: integer, format: int64}
        sha256: {type: string}
        message: {type: string}
        place: {type: string}
        reports: {type: integer, format: int64}
        lastAt: {type: string, format: date-time}
    PluginVersion:
      type: object
      required: [version, state, current, disabledBecause, hash, description, gameTypes, source, installedAt, matches,
        faults, viewErrors]
      properties:
        version: {type: string}
        state: {type: string, enum: [current, standby, disabled, removed]}
        current: {type: boolean}
        disabledBecause: {type: [string, 'null']}
        hash: {type: string}
        description: {type: string}
        gameTypes: {type: array, items: {$ref: '#/components/schemas/Named'}}
        source: {type: string, enum: [bundled, upload, drop folder, dev]}
        installedAt: {type: string, format: date-time}
        matches: {type: integer, format: int64}
        faults: {type: array, items: {$ref: '#/components/schemas/PluginFault'}}
        viewErrors: {type: array, items: {$ref: '#/components/schemas/ViewError'}}
    Plugin:
      type: object
      required: [id, rollsBackTo, versions]
      properties:
        id: {type: string}
        rollsBackTo: {type: [string, 'null']}
        versions: {type: array, items: {$ref: '#/components/schemas/PluginVersion'}}
    RefusedFile:
      type: object
      required: [file, reason]
      properties: {file: {type: string}, reason: {type: [string, 'null']}}
    Retention:
      type: object
      required: [maxDays, maxBytes]
      properties:
        maxDays: {type: [integer, 'null'], minimum: 1, maximum: 36500}
        maxBytes: {type: [integer, 'null'], format: int64, minimum: 1000000}
    ReplayUsage:
      type: object
      required: [replays, bytes, bytesPerDay, freeBytes, daysLeft, paused, retention]
      properties:
        replays: {type: integer, format: int64}
        bytes: {type: integer, format: int64}
        bytesPerDay: {type: integer, format: int64}
        freeBytes: {type: integer, format: int64}
        daysLeft: {type: [integer, 'null'], format: int64}
        paused: {type: boolean}
        retention: {$ref: '#/components/schemas/Retention'}
    WebhookFailure:
      type: object
      required: [matchId, attempts, triedAt, failure, nextAt]
      properties:
        matchId: {type: string}
        attempts: {type: integer}
        triedAt: {type: string, format: date-time}
        failure: {type: string}
        nextAt: {type: [string, 'null'], format: date-time}
    Load:
      type: object
      required: [tickMillis, slowestTickMillis, bytesInPerSecond, bytesOutPerSecond, lossPercent]
      properties:
        tickMillis: {type: number}
        slowestTickMillis: {type: number}
        bytesInPerSecond: {type: integer, format: int64}
        bytesOutPerSecond: {type: integer, format: int64}
        lossPercent: {type: number}
    Sample:
      allOf:
        - {$ref: '#/components/schemas/Load'}
        - type: object
          required: [epochSecond, matches, players, spectators, loadPercent]
          properties:
            epochSecond: {type: integer, format: int64}
            matches: {type: integer}
            players: {type: integer}
            spectators: {type: integer}
            loadPercent: {type: number}
    SystemLoad:
      type: object
      required: [system, microsPerTick, bytesPerSecond]
      properties:
        system: {type: string}
        microsPerTick: {type: number}
        bytesPerSecond: {type: integer, format: int64}
    LiveMatch:
      allOf:
        - {$ref: '#/components/schemas/Load'}
        - type: object
          required: [matchId, gameType, version, room, state, startedAt, players, bots, spectators, systems]
          properties:
            matchId: {type: string}
            gameType: {type: string}
            version: {type: string}
            room: {type: [string, 'null']}
            state: {$ref: '#/components/schemas/Phase'}
            startedAt: {type: [string, 'null'], format: date-time}
            players: {type: integer}
            bots: {type: integer}
            spectators: {type: integer}
            systems: {type: array, items: {$ref: '#/components/schemas/SystemLoad'}}
    Totals:
      type: object
      required: [ticks, tickNanos, lateTicks, packetsIn, bytesIn, packetsOut, bytesOut, packetsSettled, packetsLost]
      properties:
        ticks: {type: integer, format: int64}
        tickNanos: {type: integer, format: int64}
        lateTicks: {type: integer, format: int64}
        packetsIn: {type: integer, format: int64}
        bytesIn: {type: integer, format: int64}
        packetsOut: {type: integer, format: int64}
        bytesOut: {type: integer, format: int64}
        packetsSettled: {type: integer, format: int64}
        packetsLost: {type: integer, format: int64}
    Spent:
      type: object
      required: [nanos, bytes]
      properties: {nanos: {type: integer, format: int64}, bytes: {type: integer, format: int64}}
    NodeFigures:
      type: object
      required: [node, samples, matches, totals, systems, packetsDropped, resultsWaiting, replaysPaused, trouble, loads]
      properties:
        node: {type: string}
        samples: {type: array, items: {$ref: '#/components/schemas/Sample'}}
        matches: {type: array, items: {$ref: '#/components/schemas/LiveMatch'}}
        totals: {$ref: '#/components/schemas/Totals'}
        systems:
          type: object
          additionalProperties: {type: object, additionalProperties: {$ref: '#/components/schemas/Spent'}}
          description: By game type, and then by system.
        packetsDropped:
          type: object
          required: [JUNK, DENIED, FLOOD, INVALID]
          properties:
            JUNK: {type: integer, format: int64}
            DENIED: {type: integer, format: int64}
            FLOOD: {type: integer, format: int64}
            INVALID: {type: integer, format: int64}
        resultsWaiting: {type: integer}
        replaysPaused: {type: boolean}
        trouble: {type: [string, 'null']}
        loads: {type: object, additionalProperties: {type: number}}
