import { readWords } from "@detour/tools";
for (const t of ["下周二上午从南京去上海的火车有哪些？我得在11点之前到"]) console.log(readWords(t,{now:"2027-03-03 12:00"}).when);
