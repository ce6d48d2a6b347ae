/*
 * The statements of CQL that shape a schema, for Cassandra 2.1 and later and its relatives.
 *
 * The lexer knows no keywords, which keeps it small and quick to start: Statements retags each WORD
 * that spells one. Statements also cuts the text at semicolons, so each rule reads one statement.
 */
grammar CqlSyntax;

tokens {
  // Reserved by every version of Cassandra.
  ADD, ALTER, AND, ASC, BY, COLUMNFAMILY, CREATE, DESC, DROP, FROM, IF, INDEX, KEYSPACE, NOT, ON,
  ORDER, PRIMARY, RENAME, SCHEMA, SELECT, TABLE, TO, USE, USING, WHERE, WITH,
  // Also legal as names.
  AS, CHECK, CLUSTERING, CUSTOM, EXISTS, KEY, LIKE, MASKED, MATERIALIZED, STATIC, TYPE, VIEW
}

statement : (CREATE create | ALTER alter | DROP drop | USE name) EOF ;
loneType  : type EOF ;

create
  : (KEYSPACE | SCHEMA) ifNotExists? name WITH optionList                         # createKeyspace
  | TYPE ifNotExists? qualified '(' field (',' field?)* ')'                     # createType
  | (TABLE | COLUMNFAMILY) ifNotExists? qualified
      ('(' element (',' element?)* ')' | LIKE original=qualified)
      (WITH optionList)?                                                          # createTable
  | MATERIALIZED VIEW ifNotExists? qualified
      AS SELECT ('*' | names) FROM base=qualified (WHERE ~PRIMARY+)?
      primaryKey (WITH optionList)?                                               # createView
  | CUSTOM? INDEX ifNotExists? indexName=qualified? ON table=qualified
      '(' (target (',' target)*)? ')' (USING STRING)? (WITH optionList)?          # createIndex
  ;

alter
  : (KEYSPACE | SCHEMA) ifExists? name WITH optionList                            # alterKeyspace
  | TYPE ifExists? qualified change                                             # alterType
  | (TABLE | COLUMNFAMILY | MATERIALIZED VIEW) ifExists? qualified change       # alterTable
  ;

change
  : ADD ifNotExists? (column (',' column)* | '(' column (',' column)* ')')      # add
  | DROP ifExists? (names storage=name? | '(' names ')') (USING name NUMBER)?   # remove
  | RENAME ifExists? name TO name (AND name TO name)*                           # rename
  | ALTER ifExists? name (TYPE type | mask | DROP name | check)                 # retype
  | WITH optionList                                                               # setOptions
  ;

drop
  : (KEYSPACE | SCHEMA) ifExists? name                                          # dropKeyspace
  | TYPE ifExists? qualified                                                    # dropType
  | (TABLE | COLUMNFAMILY | MATERIALIZED VIEW) ifExists? qualified              # dropTable
  | INDEX ifExists? qualified                                                   # dropIndex
  ;

element    : primaryKey | column ;
column     : field STATIC? (NOT name)? mask? check? (PRIMARY KEY)? ;
field      : name type ;
mask       : MASKED WITH qualified group? ;
check      : CHECK (group | ~(',' | '(' | ')' | PRIMARY))+ ;
group      : '(' (group | ~('(' | ')'))* ')' ;
primaryKey : PRIMARY KEY '(' (name | '(' partition=names ')') (',' clustering=names)? ')' ;
target     : name ('(' name ')')? | '(' names ')' ;

type     : qualified ('<' argument (',' argument)* '>')? | STRING ;
argument : type | NUMBER ;

optionList : option (AND option)* ;
option
  : CLUSTERING ORDER BY '(' sort (',' sort)* ')'
  | name ('=' value | phrase)
  ;
sort   : name (ASC | DESC)? ;
phrase : name ~(AND | '=')* ; // The rest of COMPACT STORAGE, or of a vendor's VERTEX LABEL x.
value  : STRING | NUMBER | UUID | name | '{' (entry (',' entry)*)? '}' ;
entry  : value (':' value)? ;

ifExists    : IF EXISTS ;
ifNotExists : IF NOT EXISTS ;
qualified   : name ('.' name)? ;
names       : name (',' name)* ;
name
  : WORD | QUOTED | AS | CHECK | CLUSTERING | CUSTOM | EXISTS | KEY | LIKE | MASKED | MATERIALIZED
  | STATIC | TYPE | VIEW
  ;

SEMICOLON : ';' ;
PROMPT    : ([a-zA-Z0-9_]+ '@')? 'cqlsh' (':' [a-zA-Z0-9_]+)? '>' ;
UUID      : HEX+ '-' HEX+ '-' HEX+ '-' HEX+ '-' HEX+ ;
WORD      : ([a-zA-Z] | PLACEHOLDER) ([a-zA-Z0-9_] | PLACEHOLDER)* ;
NUMBER    : '-'? [0-9]+ ('.' [0-9]*)? ([eE] [+-] [0-9])? [a-zA-Z0-9]* ;
QUOTED    : '"' (~'"' | '""')* '"' ;
STRING    : '\'' (~'\'' | '\'\'')* '\'' | '$$' (~'$' | '$' ~'$')* '$$' ;

COMMENT      : (('--' | '//') ~[\r\n]* | '/*' COMMENTED* '*'+ '/') -> skip ;
OPEN_COMMENT : '/*' COMMENTED* '*'* EOF ;
BLANK        : ([ \t\r\n\f\u00A0\uFEFF]+ | '...') -> skip ; // cqlsh continues a line with "...".
COLOUR       : '\u001B[' [0-9;]* [mK] -> skip ;
OTHER        : . ;

fragment HEX         : [0-9a-fA-F] ;
fragment COMMENTED   : ~'*' | '*'+ ~[*/] ;
fragment PLACEHOLDER : '${' ~[${}\r\n]+ '}' | '{{' [a-zA-Z0-9_. |-]+ '}}' | [$%] [a-zA-Z] ;
