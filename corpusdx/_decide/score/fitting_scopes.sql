-- The scopes in which the gold has just the labels $labels, and all their annotations.
select scope
from (select distinct scope, label from scope_mentions) as senses
inner join scopes using (scope)
where
    label in (
        select label from annotations semi join gold_documents using (document_key)
    )
    and join_kinds is null
    and match_types is null
group by scope, scope_order
having list_sort(list(label)) = list_sort($labels)
order by scope_order;
