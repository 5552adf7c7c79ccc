// A new club keeps the clock of whoever makes it, unless an export brings its own.

const { timeZone = "" } = Intl.DateTimeFormat().resolvedOptions();

for (const field of document.querySelectorAll("[name=time_zone]")) field.value = timeZone;
