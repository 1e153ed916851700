/** MySQL and MariaDB, both through MariaDB's driver. */
package dev.berth.database.mysql;
