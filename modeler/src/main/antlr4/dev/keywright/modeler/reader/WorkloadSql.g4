// The SQL of a workload's queries. No rule is recursive, so nothing nests.
grammar WorkloadSql;

options { caseInsensitive = true; }

statement  : (select | update | delete) ';'? EOF ;

select     : SELECT item (',' item)* FROM source join* where?
             (ORDER BY sort (',' sort)*)? (LIMIT limit=(NUMBER | MARKER))? ;
update     : UPDATE source SET assignment (',' assignment)* where ;
delete     : DELETE FROM source where ;

item       : (name '.')? all='*'
           | (COUNT '(' ('*' | NUMBER | column) ')' | SUM '(' column ')' | column) (AS name)? ;
source     : (name '.')? entity=name (AS? alias=(WORD | QUOTED))? ;
join       : INNER? JOIN source
             (ON (links | '(' links ')') | USING '(' name (',' name)* ')') ;
links      : link (AND link)* ;
link       : column '=' column ;
where      : WHERE term (AND term)* ;
term       : condition | '(' condition (AND condition)* ')' ;
condition  : column ( operator=('=' | '<' | '<=' | '>' | '>=') value
                    | IN (MARKER | '(' value (',' value)* ')')
                    | BETWEEN value AND value ) ;
sort       : column (ASC | DESC)? ;
assignment : column '=' value ;
column     : name ('.' name)? ;
value      : MARKER | STRING | NUMBER | BOOLEAN | UUID | BLOB ;
name       : WORD | QUOTED | OTHER_CLAUSE | COUNT | SUM | ORDER | FROM | SET | LIMIT | DESC | ASC | BY
           | USING ;

AND : 'and' ;
AS : 'as' ;
ASC : 'asc' ;
BETWEEN : 'between' ;
BY : 'by' ;
COUNT : 'count' ;
DELETE : 'delete' ;
DESC : 'desc' ;
FROM : 'from' ;
IN : 'in' ;
INNER : 'inner' ;
JOIN : 'join' ;
LIMIT : 'limit' ;
ON : 'on' ;
ORDER : 'order' ;
SELECT : 'select' ;
SET : 'set' ;
SUM : 'sum' ;
UPDATE : 'update' ; USING : 'using' ;
WHERE : 'where' ;

// Legal as names, but never taken for an alias: LEFT JOIN must not pass as an inner join.
OTHER_CLAUSE : 'left' | 'right' | 'full' | 'outer' | 'cross' | 'natural' | 'group' ;

BOOLEAN : 'true' | 'false' ;
MARKER  : '?' | [:@] WORD | '$' [0-9]+ | '%s' ;
UUID    : HEX4 HEX4 '-' HEX4 '-' HEX4 '-' HEX4 '-' HEX4 HEX4 HEX4 ;
BLOB    : '0x' HEX* ;
NUMBER  : '-'? [0-9]+ ('.' [0-9]+)? ;
STRING  : '\'' (~'\'' | '\'\'')* '\'' ;
QUOTED  : '"' (~'"' | '""')+ '"' ;
WORD    : LETTER (LETTER | [0-9])* ;
SPACE   : ([ \t\r\n\u00A0]+ | '--' ~[\r\n]* | '/*' .*? '*/') -> skip ;
STRAY   : . ;

fragment LETTER options { caseInsensitive = false; } : [a-zA-Z_\u00C0-\u1FFF\u3040-\uD7FF] ;
fragment HEX4 : HEX HEX HEX HEX ;
fragment HEX  : [0-9a-f] ;
