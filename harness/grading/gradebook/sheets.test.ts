import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { workspace } from "../../testing/cli.ts";
import { enrol } from "./enrol.ts";
import { fillIn } from "./fill.ts";
import { openGradebook } from "./gradebook.ts";
import { matchUploads } from "./matching.ts";

const saved = (content) => workspace({ "sheet.csv": content }).path("sheet.csv");
const student = (key, name, id, layout = "Moodle") => ({ key, name, id, layout });
const STUDENTS = [student("joao-1", "João Sá", "1"), student("ana-2", "Ana", "2"), student("ana-3", "Ana", "3")];

describe("a gradebook", () => {
  function fill(content, students, scores, column) {
    const book = openGradebook(saved(content), column);
    const enrolled = enrol(book, students);
    const scoreOf = ({ name }) => scores[students.findIndex((each) => each.name === name)] ?? null;
    const rows = enrolled.map((each) => ({ key: each.key, score: scoreOf(each), grade: scoreOf(each), flags: [] }));
    return fillIn(book, enrolled, { students: rows, maxScore: 100 }, "blank").filled;
  }
  const enrolWith = (content, students) => enrol(openGradebook(saved(content)), students);

  test("says which grades it replaces, and which of the teacher's own it puts on another scale", () => {
    const book = openGradebook(
      saved(
        "Identifier,Full name,Grade,Maximum grade\nParticipant 1,João Sá,,10\nParticipant 2,Ana,3.00,10\nParticipant 3,Ana,9.00,10\n",
      ),
    );
    const rows = [
      { key: "joao-sa-1", score: 7.5, grade: 7.5, isGiven: true },
      { key: "ana-2", score: 100, grade: 100 },
      { key: "ana-3", score: 90, grade: 90 },
    ];
    expect(fillIn(book, enrol(book, STUDENTS), { students: rows, maxScore: 100 }, "blank").notes).toEqual([
      { code: "given-rescaled", maxScore: 100, changes: ["joao-sa-1 7.5 → 0.75"] },
      { code: "cells-replaced", changes: ["ana-2 3.00 → 10"] },
    ]);
  });

  test("takes a note to a student who sent nothing, and leaves the grade blank", () => {
    const heading = "Identifier,Full name,Grade,Maximum grade,Feedback comments\n";
    const book = openGradebook(saved(`${heading}Participant 2,Ana,,10,\nParticipant 3,Ana,,10,\n`));
    const absent = { status: "no-submission", score: null, grade: null };
    const students = [
      { ...absent, key: "ana-2", note: "Fala comigo" },
      { ...absent, key: "ana-3" },
    ];
    const { filled } = fillIn(
      book,
      enrol(book, STUDENTS),
      { students, maxScore: 10 },
      "blank",
      ({ note }) => `[${note}]`,
    );
    expect(String(filled)).toBe(`${heading}Participant 2,Ana,,10,[Fala comigo]\nParticipant 3,Ana,,10,\n`);
  });

  test("of a Portuguese Moodle keeps its separator, encoding and other cells", () => {
    const sheet = (first) =>
      iconv.encode(
        `Identificador;Nome completo;Nota;Nota máxima;Comentário\r\nParticipante 1;João Sá;${first};20,00;"a;\nb"\r\nParticipante 2;Ana;3,00;20,00;=1+1\r\n`,
        "windows-1252",
      );
    expect(fill(sheet(""), STUDENTS, [62.5, null, 100])).toEqual(sheet("12,5"));
  });

  const canvas = (grade) =>
    `\ufeffStudent,ID,SIS Login ID,Section,Lab 3 (30),Lab 4 (40),Current Score\n    Points Possible,,,,10.00,5.00,(read only)\n"Sá, João",1,jsa,A,9.00,${grade},90\n`;

  test("of Canvas is scaled to its points, and matched by id, login or name", () => {
    for (const who of [
      student("a", "sajoao", "1", "Canvas"),
      student("a", "jsa", "jsa", "GitHub Classroom"),
      student("a", "joao sa", null, "by hand"),
    ]) {
      expect(fill(canvas(""), [who], [50], "lab 4").toString()).toBe(canvas("2.5"));
    }
  });

  test("takes nobody's grade for a student's number", () => {
    const book = openGradebook(saved(canvas("")), "Lab 4");
    expect(matchUploads(book, [student("900", "900", null, "by hand")]).size).toBe(0);
  });

  test("takes no number from another site, and none from an anonymous download", () => {
    const book = openGradebook(saved(canvas("")), "Lab 4");
    const students = [student("r", "Rui", "1"), { ...student("a", "anon", "1", "Canvas"), anonymous: true }];
    for (const who of students) expect(matchUploads(book, [who]).size).toBe(0);
  });

  test.each(["EX", "N/A"])("keeps a cell that holds %s", (word) => {
    expect(fill(canvas(word), [student("a", "sajoao", "1", "Canvas")], [50], "lab 4").toString()).toBe(canvas(word));
  });

  test.each([
    ['Identifier,Full name,Grade,Scale\nParticipant 1,Ana,,"Fail\nPass"', "scale of names (Fail, Pass)"],
    ["Identifier,Full name,Grade,Maximum grade\nParticipant 1,Ana,,0.00", "worth 0 points"],
    ["Identifier,Grade,Maximum grade\nParticipant 1,,10\nParticipant 2,,", 'maximum grade ""'],
    ["Student,ID,Lab (4)\nPoints Possible,,0.00\nAna,1,", '"Lab (4)" is worth 0 points'],
    ["Student,ID,Lab (4)\nPoints Possible,,\nAna,1,", "no points possible"],
    ["Student,ID,Lab (4)\nPoints Possible,,10\nAna,1,B+", 'such as "B+"'],
  ])("on a scale that we do not understand is refused: %j", (content, message) => {
    expect(() => openGradebook(saved(content))).toThrow(message);
  });

  const WORKSHEET = `Identifier,Full name,Status,Allow submissions from,Due date,Cut-off date,Grade,Maximum grade,Grade can be changed,Last modified (submission)
Participant 1,João Sá,Submitted for grading -  - ,,"Friday, 6 March 2026, 11:59 PM",,,10.00,Yes,"Wednesday, 4 March 2026, 10:00 AM"
Participant 2,Ana,Draft (not submitted) - 2 days 3 hours late,,,,,10.00,Yes,-
Participant 3,"<span class=""usersuspended"">Ana <i class=""icon"" title=""User enrolment suspended""></i></span>",Submitted for grading,,,,,10.00,No,-
`;

  test("of Moodle says whose work is a draft, whose grade it will not take, and which zeros it may skip", () => {
    const book = openGradebook(saved(WORKSHEET));
    const enrolled = enrol(book, STUDENTS);
    const students = enrolled.map(({ key, id }) => ({ key, score: id === "1" ? 0 : 50, grade: 0 }));
    expect(book.rows.map(({ name }) => name)).toEqual(["João Sá", "Ana", "Ana"]);
    expect(fillIn(book, enrolled, { students, maxScore: 100 }, "blank").notes).toEqual([
      { code: "drafts-graded", keys: ["ana-2"] },
      { code: "grades-locked", keys: ["ana-3"] },
      { code: "zeros-dropped", keys: ["joao-sa-1"] },
    ]);
  });

  test("says whose comments are the teacher's own, which Moodle flattens on upload", () => {
    const book = openGradebook(
      saved(`Identifier,Full name,Grade,Maximum grade,Feedback comments
Participant 1,João Sá,,10,Fale comigo
Participant 2,Ana,,10,[Automatic grading: v[0]]
Participant 3,Ana,,10,[Automatic grading: 1 of 2] Boa`),
    );
    expect(fillIn(book, enrol(book, STUDENTS), { students: [], maxScore: 100 }, "blank").notes).toEqual([
      { code: "comments-flattened", keys: ["ana-3", "joao-sa-1"] },
    ]);
  });

  test.each(["Due date", "Data limite para submeter trabalhos", "Termin"])("has own due times under %s", (heading) => {
    expect(openGradebook(saved(WORKSHEET.replace("Due date", heading))).rows.map(({ times }) => times)).toEqual([
      { sentAt: "2026-03-04 10:00", ownDue: "2026-03-06 23:59" },
      {},
      {},
    ]);
  });

  test("gives the times that it can read, and the words of those that it cannot", () => {
    const sheet = `Identificador,Nombre completo,Estado,Calificación,Última modificación (entrega)
Participante1,Ana,"Enviado - Plazo ampliado hasta: viernes, 9 de enero de 2026, 23:59",,"martes, 30 de diciembre de 2025, 10:00"
Participante2,Bia,Enviado - Plazo ampliado hasta: 09/01/26,,03/01/2026 10:00
Participante3,Rui,Enviado,,2026-01-03`;
    expect(openGradebook(saved(sheet)).rows.map(({ times }) => times)).toEqual([
      { sentAt: "2025-12-30 10:00", ownDue: "2026-01-09 23:59" },
      { unreadSentAt: "03/01/2026 10:00", unreadDue: "Enviado - Plazo ampliado hasta: 09/01/26" },
      { unreadSentAt: "2026-01-03" },
    ]);
  });

  test("takes no numbered name for an identifier", () => {
    const book = openGradebook(saved("Nome completo,Identificador,Nota\nAluno 7,Participante 2,\n"));
    expect(book.rows).toMatchObject([{ id: "2", name: "Aluno 7" }]);
  });

  test("is read in German", () => {
    const sheet = (grade) =>
      `ID;Vollständiger Name;Status;Bewertung;Bestwertung\nTeilnehmer/in2;Ana;Abgegeben;${grade};15,00\n`;
    expect(fill(sheet(""), [STUDENTS[1]], [50]).toString()).toBe(sheet("7,5"));
  });

  test("under anonymous marking calls an absentee by the identifier", () => {
    const sheet = "Identifier,Status,Grade\nParticipant 1,Submitted,\nParticipant 2,No submission,\n";
    expect(enrolWith(sheet, [student("p", "Participant", "1")])).toMatchObject([
      { row: { id: "1" } },
      { name: "Participant 2", doubt: undefined },
    ]);
  });

  test("with no Group column matches no team by its number", () => {
    const sheet = "Identifier,Full name,Grade\nParticipant 12,Bia,\n";
    expect(() => enrolWith(sheet, [student("a", "Equipa A", "12")])).toThrow("needs its Group column");
  });

  test("counts nobody as absent who may be in a Canvas group, or who submitted by the sheet's own word", () => {
    const sheet = 'Student,ID,Lab (4)\n"Sá, Ana",1,\n"Sá, Rui",2,\n';
    const doubt = (name) => enrolWith(sheet, [student("a", name, "1", "Canvas")]).find(({ id }) => id === "2").doubt;
    expect([doubt("saana"), doubt("grupo1")?.code]).toEqual([undefined, "may-be-in-group"]);
    const worksheet =
      "Identifier,Full name,Status,Grade\nParticipant 2,Ana,,\nParticipant 4,Rui,Submitted for grading,\n";
    expect(enrolWith(worksheet, [STUDENTS[1]])[1].doubt.code).toBe("not-in-download");
  });

  test("finds a student of VPL by login, or by the name in any order", () => {
    const book = openGradebook(saved(canvas("")), "Lab 4");
    for (const who of [{ name: "Sá João" }, { name: "J", login: "jsa" }])
      expect(matchUploads(book, [{ layout: "Moodle VPL", id: "9", ...who }]).size).toBe(1);
  });

  test("with several grade columns asks for --column", () => {
    expect(() => openGradebook(saved(canvas("")))).toThrow('--column; it has "Lab 3 (30)", "Lab 4 (40)"');
    expect(() => openGradebook(saved(canvas("")), "Current Score")).toThrow("is not one grade column");
    expect(() => openGradebook(saved("a,b\n1,2\n"))).toThrow("neither a Moodle");
  });

  test("makes no guess between namesakes, and counts neither of them as absent", () => {
    const book = openGradebook(
      saved(
        "Identifier,Full name,Grade\nParticipant 2,Ana,\nParticipant 3,Ana,\nParticipant 4,Rui,\nParticipant 5,Zé,\n",
      ),
    );
    const students = [student("ana", "Ana", null, "by hand"), student("ze", "Zé", null, "by hand")];
    const doubt = { code: "may-be-unmatched", key: "ana" };
    expect(enrol(book, students)).toMatchObject([
      { key: "ana", row: undefined },
      { key: "ana-2", doubt },
      { key: "ana-3", doubt },
      { key: "rui-4", doubt: undefined },
      { key: "ze", row: { id: "5" } },
    ]);
  });
});
