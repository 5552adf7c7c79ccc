"""Running an event in a club.

A function that changes one takes a writing session that holds the club, and is one transaction.
After a Refusal the caller rolls back.
"""
